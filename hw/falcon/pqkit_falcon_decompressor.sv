// Decompress (algorithm 18), a byte a cycle and three cycles deep.
//
// A coefficient is a head of eight bits, its sign and low bits, and then its high bits in unary. So
// a byte ends at most one coefficient. An encoding is good if it is complete and not malformed.
// Like the library, it refuses a magnitude above 2047.
module pqkit_falcon_decompressor
  import pqkit_falcon_pkg::*;
#(
  parameter int unsigned Degree = 1024
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic         padded_i,  // zero bytes may follow the last coefficient

  input  logic         valid_i,
  input  logic [7:0]   byte_i,

  output logic         valid_o,
  output coefficient_t residue_o,
  output logic [10:0]  magnitude_o,
  output logic         complete_o,
  output logic         malformed_o
);

  localparam int unsigned LogDegree = $clog2(Degree);

  // The first stage finds the end of a coefficient. Positions count from the byte's highest bit.
  logic [3:0]         owed_d, owed_q;  // bits of the head that this byte holds
  logic [3:0]         stop;
  logic [7:0]         unary, beyond;
  logic [LogDegree:0] count_q;
  logic               complete;

  assign complete = count_q[LogDegree];
  assign unary    = byte_i & 8'hff >> owed_q;

  always_comb begin
    stop   = 4'd8;
    owed_d = '0;
    beyond = '0;
    for (int position = 7; position >= 0; position--) begin
      if (unary[7-position]) begin
        stop   = 4'(position);
        owed_d = 4'(position + 1);
        beyond = byte_i & 8'h7f >> position;
      end
    end
  end

  // The second gathers its parts, and the third makes it a residue.
  logic [15:0]  recent_q;
  logic [3:0]   head_bits_q, stop_q;
  logic [7:0]   head_q;
  logic [4:0]   high_q;
  logic [10:0]  magnitude, magnitude_q;
  coefficient_t residue_q;
  logic         parsed_q, gathered_q, valid_q, has_trailer_q, malformed_q;

  assign magnitude = {high_q[3:0], head_q[6:0]};

  always_ff @(posedge clk_i) begin
    if (valid_i) recent_q <= {recent_q[7:0], byte_i};
    head_bits_q   <= owed_q;
    stop_q        <= stop;
    parsed_q      <= valid_i && !complete;
    has_trailer_q <= valid_i && (complete ? !padded_i || byte_i != '0
                                          : &count_q[LogDegree-1:0] && beyond != '0);

    if (parsed_q && head_bits_q != '0) head_q <= 8'(recent_q >> 4'd8 - head_bits_q);
    gathered_q <= parsed_q && !stop_q[3];

    magnitude_q <= magnitude;
    residue_q   <= head_q[7] ? coefficient_t'(Q) - 14'(magnitude) : 14'(magnitude);
    valid_q     <= gathered_q;

    if (clear_i) begin
      owed_q      <= 4'd8;
      count_q     <= '0;
      high_q      <= '0;
      malformed_q <= 1'b0;
    end else begin
      if (valid_i && !complete) begin
        owed_q <= owed_d;
        if (unary != '0) count_q <= count_q + 1'b1;
      end
      if (parsed_q) high_q <= (head_bits_q == '0 ? high_q : '0) + 5'(stop_q) - 5'(head_bits_q);
      if (has_trailer_q || high_q[4] || (gathered_q && head_q[7] && magnitude == '0)) begin
        malformed_q <= 1'b1;
      end
    end
  end

  assign valid_o     = valid_q;
  assign residue_o   = residue_q;
  assign magnitude_o = magnitude_q;
  assign complete_o  = complete;
  assign malformed_o = malformed_q;

endmodule
