// value_i mod Modulus, three cycles later, for any modulus that is no power of two.
//
// The high bits are folded through small tables, twice, which leaves less than twice the modulus.
// That takes no multiplier, and brings in no Montgomery factor.
module pqkit_mod_reduce
  import pqkit_pkg::*;
#(
  parameter  int unsigned Modulus = 3329,
  parameter  int unsigned InWidth = 24,
  localparam int unsigned Width   = $clog2(Modulus)
) (
  input  logic               clk_i,
  input  logic [InWidth-1:0] value_i,
  output logic [Width-1:0]   residue_o
);

  localparam int unsigned LowBits   = Width - 1;
  localparam int unsigned DigitBits = 5;
  localparam int unsigned Digits    = (InWidth - LowBits + DigitBits - 1) / DigitBits;
  localparam int unsigned SumWidth  = Width + $clog2(Digits + 1);

  typedef logic [Width-1:0] table_t[2**DigitBits];

  function automatic table_t residues(int unsigned position);
    table_t result;
    int unsigned weight = power_mod(2, LowBits + DigitBits * position, Modulus);
    foreach (result[digit]) result[digit] = Width'(product_mod(digit, weight, Modulus));
    return result;
  endfunction

  localparam table_t Lowest = residues(0);

  logic [Digits-1:0][DigitBits-1:0] digits;
  logic [Width-1:0]                 terms[Digits];
  logic [SumWidth-1:0]              sum_d, sum_q;
  logic [Width:0]                   folded_q, less;
  logic [Width-1:0]                 residue_q;

  assign digits = (Digits * DigitBits)'(value_i[InWidth-1:LowBits]);

  for (genvar i = 0; i < Digits; i++) begin : gen_digit
    localparam table_t Residues = residues(i);
    assign terms[i] = Residues[digits[i]];
  end

  always_comb begin
    sum_d = SumWidth'(value_i[LowBits-1:0]);
    for (int i = 0; i < Digits; i++) sum_d += SumWidth'(terms[i]);
  end

  assign less = folded_q - (Width + 1)'(Modulus);

  always_ff @(posedge clk_i) begin
    sum_q     <= sum_d;
    folded_q  <= (Width + 1)'(sum_q[LowBits-1:0]) +
                 (Width + 1)'(Lowest[DigitBits'(sum_q[SumWidth-1:LowBits])]);
    residue_q <= less[Width] ? folded_q[Width-1:0] : less[Width-1:0];
  end

  assign residue_o = residue_q;

endmodule
