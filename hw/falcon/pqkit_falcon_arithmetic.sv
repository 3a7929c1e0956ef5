// The two passes over the transform's results, four coefficients a cycle, on the same multipliers.
//
//   multiply  slot 0 times slot 1, reading them in turn
//   measure   s1 = point - slot 0, whose squares are added to those of s2
module pqkit_falcon_arithmetic
  import pqkit_falcon_pkg::*;
#(
  parameter  int unsigned Degree   = 1024,
  localparam int unsigned QuadBits = $clog2(Degree / 4)
) (
  input  logic                clk_i,
  input  logic                clear_i,

  input  logic                may_multiply_i,
  input  logic                may_measure_i,

  output logic [QuadBits-1:0] result_address_o,  // {slot, octet}
  input  octet_t              result_i,
  output logic [QuadBits-1:0] point_address_o,
  input  quad_t               point_i,

  input  logic                s2_valid_i,
  input  logic [10:0]         s2_magnitude_i,

  output logic                product_valid_o,
  output quad_t               product_o,
  output logic                measured_o,
  output logic                is_short_o
);

  // 1024 squares of at most 6144, and as many of at most 2047.
  typedef logic [35:0] norm_t;

  logic [1:0]          passes_q;
  logic [QuadBits-1:0] quad_q;
  logic                measuring, reading;

  assign measuring        = passes_q != '0;
  assign reading          = passes_q == 2'd0 ? may_multiply_i : passes_q == 2'd1 && may_measure_i;
  assign point_address_o  = quad_q;
  assign result_address_o = {quad_q[0] && !measuring, quad_q[QuadBits-1:1]};

  // The number in a name is the cycle, counted from the address.
  logic upper2, upper3, measuring4, measure6;

  pqkit_delay #(.Cycles(2)) u_until_read (.clk_i, .data_i(quad_q[0]), .data_o(upper2));
  pqkit_delay #(.Cycles(1)) u_until_paired (.clk_i, .data_i(upper2), .data_o(upper3));
  pqkit_delay #(.Cycles(4)) u_until_chosen (.clk_i, .data_i(measuring), .data_o(measuring4));
  pqkit_delay #(.Cycles(6)) u_until_squared (
    .clk_i,
    .data_i(reading && measuring),
    .data_o(measure6)
  );
  pqkit_delay #(.Cycles(9)) u_until_reduced (
    .clk_i,
    .data_i(reading && !measuring),
    .data_o(product_valid_o)
  );
  pqkit_delay #(.Cycles(8)) u_until_judged (.clk_i, .data_i(passes_q[1]), .data_o(measured_o));

  octet_t           result3_q;
  quad_t            point3_q, half3_q, s1_4_q, left4_q, right4_q, left5_q, right5_q, upper_left_q;
  logic [3:0][27:0] products6_q;
  logic [21:0]      s2_square_q;
  logic [27:0]      term_q;
  norm_t            norm_q;
  logic             is_short_q;

  // While multiplying, an octet of slot 0 is followed by its partner in slot 1.
  always_ff @(posedge clk_i) begin
    result3_q    <= result_i;
    half3_q      <= result_i[upper2];
    point3_q     <= point_i;
    upper_left_q <= result3_q[1];
    left4_q      <= upper3 ? upper_left_q : result3_q[0];
    right4_q     <= upper3 ? result3_q[1] : result_i[0];
  end

  for (genvar i = 0; i < 4; i++) begin : gen_lane
    coefficient_t s1, magnitude;

    pqkit_mod_add #(.Modulus(Q), .Subtract(1'b1)) u_subtract (
      .a_i     (point3_q[i]),
      .b_i     (half3_q[i]),
      .result_o(s1)
    );

    assign magnitude = s1_4_q[i] > 14'(Q / 2) ? 14'(Q) - s1_4_q[i] : s1_4_q[i];

    always_ff @(posedge clk_i) begin
      s1_4_q[i]      <= s1;
      left5_q[i]     <= measuring4 ? magnitude : left4_q[i];
      right5_q[i]    <= measuring4 ? magnitude : right4_q[i];
      products6_q[i] <= left5_q[i] * right5_q[i];
    end

    pqkit_mod_reduce #(.Modulus(Q), .InWidth(28)) u_reduce (
      .clk_i,
      .value_i  (products6_q[i]),
      .residue_o(product_o[i])
    );
  end

  always_ff @(posedge clk_i) begin
    s2_square_q <= s2_valid_i ? s2_magnitude_i * s2_magnitude_i : '0;
    term_q      <= measure6 ? products6_q[0] + products6_q[1] + products6_q[2] + products6_q[3]
                            : 28'(s2_square_q);
    is_short_q  <= norm_q <= norm_t'(norm_bound(Degree));
    if (clear_i) begin
      {passes_q, quad_q} <= '0;
      norm_q             <= '0;
    end else begin
      if (reading) {passes_q, quad_q} <= {passes_q, quad_q} + 1'b1;
      norm_q <= norm_q + norm_t'(term_q);
    end
  end

  assign is_short_o = is_short_q;

endmodule
