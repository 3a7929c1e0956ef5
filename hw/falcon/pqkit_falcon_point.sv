// HashToPoint (algorithm 3), into a memory with the timing of pqkit_ram. Its time depends on the
// message, which is public.
module pqkit_falcon_point
  import pqkit_pkg::*;
  import pqkit_falcon_pkg::*;
#(
  parameter  int unsigned Degree   = 1024,
  localparam int unsigned QuadBits = $clog2(Degree / 4)
) (
  input  logic                clk_i,
  input  logic                clear_i,

  input  logic                start_i,
  input  logic                valid_i,
  output logic                ready_o,
  input  word_t               data_i,
  input  logic                last_i,
  input  logic [2:0]          bytes_i,

  output logic                complete_o,
  input  logic [QuadBits-1:0] read_address_i,
  output quad_t               read_data_o
);

  logic [QuadBits:0] count_q;
  logic [3:0][15:0]  candidates_q, samples;
  word_t             squeezed;
  quad_t             residues;
  logic              squeezed_valid, candidates_valid_q, sampled, reduced, writes;

  assign complete_o = count_q[QuadBits];
  assign writes     = reduced && !complete_o;

  pqkit_sponge u_sponge (
    .clk_i,
    .clear_i,
    .start_i,
    .hash_i     (Shake256),
    .in_valid_i (valid_i),
    .in_ready_o (ready_o),
    .in_data_i  (data_i),
    .in_last_i  (last_i),
    .in_bytes_i (bytes_i),
    .out_valid_o(squeezed_valid),
    .out_ready_i(!complete_o),
    .out_data_o (squeezed)
  );

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) candidates_q[i] <= {squeezed[16*i+:8], squeezed[16*i+8+:8]};
    candidates_valid_q <= squeezed_valid;
    if (clear_i) count_q <= '0;
    else if (writes) count_q <= count_q + 1'b1;
  end

  pqkit_rejection_sampler #(.Width(16), .Bound(5 * Q)) u_sampler (
    .clk_i,
    .clear_i,
    .valid_i     (candidates_valid_q),
    .candidates_i(candidates_q),
    .valid_o     (sampled),
    .samples_o   (samples)
  );

  for (genvar i = 0; i < 4; i++) begin : gen_lane
    pqkit_mod_reduce #(.Modulus(Q), .InWidth(16)) u_reduce (
      .clk_i,
      .value_i  (samples[i]),
      .residue_o(residues[i])
    );
  end

  pqkit_delay #(.Cycles(3)) u_until_reduced (.clk_i, .data_i(sampled), .data_o(reduced));

  pqkit_ram #(.Width($bits(quad_t)), .AddressBits(QuadBits)) u_point (
    .clk_i,
    .clear_i,
    .write_i        (writes),
    .write_address_i(count_q[QuadBits-1:0]),
    .write_data_i   (residues),
    .read_address_i,
    .read_data_o
  );

endmodule
