// A sample of the centred binomial distribution, mod Modulus, from 2 Eta bits; combinational.
module pqkit_binomial_sampler #(
  parameter  int unsigned Modulus = 3329,
  parameter  int unsigned Eta     = 2,
  localparam int unsigned Width   = $clog2(Modulus)
) (
  input  logic [2*Eta-1:0] bits_i,
  output logic [Width-1:0] sample_o
);

  typedef logic [Width-1:0] table_t[4**Eta];

  function automatic table_t samples();
    table_t result;
    foreach (result[bits]) begin
      result[bits] = Width'((Modulus + $countones(bits % 2 ** Eta) - $countones(bits >> Eta)) %
                            Modulus);
    end
    return result;
  endfunction

  localparam table_t Samples = samples();

  assign sample_o = Samples[bits_i];

endmodule
