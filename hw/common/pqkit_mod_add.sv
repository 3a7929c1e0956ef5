// a_i + b_i, or a_i - b_i, mod Modulus; combinational. All three values are below the modulus.
module pqkit_mod_add #(
  parameter  int unsigned Modulus  = 3329,
  parameter  bit          Subtract = 1'b0,
  localparam int unsigned Width    = $clog2(Modulus)
) (
  input  logic [Width-1:0] a_i,
  input  logic [Width-1:0] b_i,
  output logic [Width-1:0] result_o
);

  logic [Width:0] plain;

  if (Subtract) begin : gen_difference
    assign plain    = {1'b0, a_i} - {1'b0, b_i};
    assign result_o = plain[Width-1:0] + (plain[Width] ? Width'(Modulus) : '0);
  end else begin : gen_sum
    logic [Width:0] less;
    assign plain    = {1'b0, a_i} + {1'b0, b_i};
    assign less     = plain - (Width + 1)'(Modulus);
    assign result_o = less[Width] ? plain[Width-1:0] : less[Width-1:0];
  end

endmodule
