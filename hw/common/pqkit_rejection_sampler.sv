// Keeps the candidates that are below Bound, in order, and gives them out Lanes at a time.
//
// It takes Lanes candidates a cycle, is three cycles deep and cannot stall. When its words come
// depends on the candidates, which must therefore be public.
module pqkit_rejection_sampler #(
  parameter int unsigned Lanes = 4,  // a power of two
  parameter int unsigned Width = 12,
  parameter int unsigned Bound = 3329
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic                        valid_i,
  input  logic [Lanes-1:0][Width-1:0] candidates_i,
  output logic                        valid_o,
  output logic [Lanes-1:0][Width-1:0] samples_o
);

  localparam int unsigned LaneBits = $clog2(Lanes);

  logic [Lanes-1:0][Width-1:0]    compared_q, placed_q, arriving, waiting_q, samples_q;
  logic [Lanes-1:0]               accepted_q, arrives_d, arrives_q, is_waiting_q;
  logic [Lanes-1:0][LaneBits-1:0] origin_d, origin_q;  // the candidate that goes to each lane
  logic [LaneBits:0]              fill_d;
  logic [LaneBits-1:0]            fill_q;
  logic                           full_q, valid_q;

  always_comb begin
    fill_d    = {1'b0, fill_q};
    arrives_d = '0;
    origin_d  = '0;
    for (int i = 0; i < Lanes; i++) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        if (accepted_q[i] && fill_d[LaneBits-1:0] == LaneBits'(lane)) begin
          arrives_d[lane] = 1'b1;
          origin_d[lane]  = LaneBits'(i);
        end
      end
      // A plain sum would become a chain of tiny carry chains.
      if (accepted_q[i]) fill_d ^= {and_prefixes(fill_d[LaneBits-1:0]), 1'b1};
    end
  end

  // Bit i says that bits 0 to i are all set: the carries of an increment.
  function automatic logic [LaneBits-1:0] and_prefixes(logic [LaneBits-1:0] value);
    logic [LaneBits-1:0] result = value;
    for (int i = 1; i < LaneBits; i++) result[i] &= result[i-1];
    return result;
  endfunction

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    assign arriving[lane] = placed_q[origin_q[lane]];

    always_ff @(posedge clk_i) begin
      accepted_q[lane]   <= !clear_i && valid_i && candidates_i[lane] < Width'(Bound);
      is_waiting_q[lane] <= (LaneBits + 1)'(lane) < {1'b0, fill_q};
      samples_q[lane]    <= is_waiting_q[lane] ? waiting_q[lane] : arriving[lane];
      if (clear_i) waiting_q[lane] <= '0;
      else if (arrives_q[lane]) waiting_q[lane] <= arriving[lane];
    end
  end

  always_ff @(posedge clk_i) begin
    compared_q <= candidates_i;
    placed_q   <= compared_q;
    arrives_q  <= arrives_d;
    origin_q   <= origin_d;
    {valid_q, full_q, fill_q} <= clear_i ? '0 : {full_q, fill_d};
  end

  assign valid_o   = valid_q;
  assign samples_o = samples_q;

endmodule
