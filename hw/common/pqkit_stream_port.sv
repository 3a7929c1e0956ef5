// A core's two AXI4-Stream ports, and its reset. One request is served at a time.
//
// The core ends a request in one of two ways:
//
//   finish_i  It has taken the whole request, and given a whole response.
//   reply_i   It has given nothing. The port discards the rest of the request, clears the core, and
//             responds with status_i alone.
//
// clear_o is the synchronous reset of every other block, and also wipes them. It is high during
// reset and for ClearCycles after it. tdata is zero between beats.
module pqkit_stream_port
  import pqkit_pkg::*;
#(
  parameter int unsigned ClearCycles = 32
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       s_axis_tvalid_i,
  output logic       s_axis_tready_o,
  input  word_t      s_axis_tdata_i,
  input  logic [7:0] s_axis_tkeep_i,
  input  logic       s_axis_tlast_i,

  output logic       m_axis_tvalid_o,
  input  logic       m_axis_tready_i,
  output word_t      m_axis_tdata_o,
  output logic       m_axis_tlast_o,

  output logic       in_valid_o,
  input  logic       in_ready_i,
  output word_t      in_data_o,
  output logic [7:0] in_keep_o,
  output logic       in_last_o,

  input  logic       out_valid_i,
  output logic       out_ready_o,
  input  word_t      out_data_i,
  input  logic       out_last_i,

  input  logic       finish_i,
  input  logic       reply_i,
  input  status_e    status_i,
  output logic       clear_o
);

  localparam int unsigned TimerBits = $clog2(ClearCycles);

  typedef enum logic [2:0] {
    Restart,
    Serve,
    Discard,
    Clear,
    Reply,
    Flush
  } state_e;

  state_e               state_d, state_q;
  status_e              status_q;
  logic [TimerBits-1:0] timer_q;
  logic                 open_q, clearing_q, cleared, arrives, sends;
  logic                 in_valid_q, in_last_q, out_valid_q, out_last_q;
  logic [7:0]           in_keep_q;
  word_t                in_data_q, out_data_q;

  assign s_axis_tready_o = open_q && (!in_valid_q || in_ready_i || state_q == Discard);
  assign out_ready_o     = !out_valid_q || m_axis_tready_i;
  assign arrives         = s_axis_tvalid_i && s_axis_tready_o;
  assign sends           = state_q == Serve && out_valid_i;
  assign cleared         = timer_q == TimerBits'(ClearCycles - 1);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Restart: if (cleared) state_d = Flush;
      Serve:   state_d = reply_i ? Discard : finish_i ? Flush : Serve;
      Discard: if (!open_q) state_d = Clear;
      Clear:   if (cleared) state_d = Reply;
      Reply:   state_d = Flush;
      Flush:   if (!out_valid_q) state_d = Serve;
      default: state_d = Restart;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q     <= Restart;
      timer_q     <= '0;
      clearing_q  <= 1'b1;
      open_q      <= 1'b0;
      in_valid_q  <= 1'b0;
      out_valid_q <= 1'b0;
    end else begin
      state_q    <= state_d;
      timer_q    <= clearing_q ? timer_q + 1'b1 : '0;
      clearing_q <= state_d == Restart || state_d == Clear;
      if (state_q == Flush && state_d == Serve) open_q <= 1'b1;
      else if (arrives && s_axis_tlast_i) open_q <= 1'b0;
      in_valid_q <= state_q == Serve && (arrives || (in_valid_q && !in_ready_i));
      if (out_ready_o) out_valid_q <= sends || state_q == Reply;
    end
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Serve) status_q <= status_i;
    if (clearing_q) in_data_q <= '0;
    else if (arrives) in_data_q <= s_axis_tdata_i;
    if (arrives) {in_keep_q, in_last_q} <= {s_axis_tkeep_i, s_axis_tlast_i};
    if (out_ready_o) begin
      out_data_q <= sends ? out_data_i : state_q == Reply ? word_t'(status_q) : '0;
      out_last_q <= sends ? out_last_i : state_q == Reply;
    end
  end

  assign clear_o         = clearing_q;
  assign in_valid_o      = in_valid_q;
  assign in_data_o       = in_data_q;
  assign in_keep_o       = in_keep_q;
  assign in_last_o       = in_last_q;
  assign m_axis_tvalid_o = out_valid_q;
  assign m_axis_tdata_o  = out_data_q;
  assign m_axis_tlast_o  = out_last_q;

  assert property (@(posedge clk_i) disable iff (clearing_q) !(reply_i && sends));

endmodule
