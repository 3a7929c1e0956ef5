// Hands one engine its steps in order, each once the steps that it depends on are finished.
//
// The next step is fetched while the engine works. It is offered two cycles after the done_i that
// it waits for, which covers the delay of a write to a memory.
module pqkit_ml_kem_sequencer
  import pqkit_ml_kem_pkg::*;
(
  input  logic         clk_i,
  input  logic         run_i,

  output step_number_t number_o,
  input  step_t        step_i,

  input  progress_t    progress_i,
  output step_number_t progress_o,
  output logic         finished_o,

  output logic         valid_o,
  input  logic         ready_i,
  output job_t         job_o,
  input  logic         done_i
);

  step_number_t started_q, done_q;
  step_t        step_q;
  logic         fetched_q, valid_q, finished_q, may_start, starts;

  assign starts = valid_q && ready_i;

  always_comb begin
    may_start = fetched_q && step_q.job.action != Stop;
    for (int i = 0; i < Engines; i++) may_start &= progress_i[i] >= step_q.after[i];
  end

  always_ff @(posedge clk_i) begin
    step_q <= step_i;
    if (!run_i) begin
      started_q  <= '0;
      done_q     <= '0;
      fetched_q  <= 1'b0;
      valid_q    <= 1'b0;
      finished_q <= 1'b0;
    end else begin
      if (starts) started_q <= started_q + 1'b1;
      if (done_i) done_q <= done_q + 1'b1;
      fetched_q  <= !starts;
      valid_q    <= may_start && !starts;
      finished_q <= fetched_q && step_q.job.action == Stop && done_q == started_q;
    end
  end

  assign number_o   = started_q;
  assign progress_o = done_q;
  assign finished_o = finished_q;
  assign valid_o    = valid_q;
  assign job_o      = step_q.job;

endmodule
