// SHA3-256, SHA3-512, SHAKE128 and SHAKE256 (FIPS 202), at one round a cycle.
//
// start_i begins a hash at any time, and drops what is left of the last one. The message is whole
// words and then a last beat of 0 to 7 bytes. Output goes on for as long as it is taken.
//
// The rate's lanes form a ring that turns once for each block, past one XOR and one tap, so no lane
// is ever addressed. A block costs 24 cycles and one for each lane, whatever the data.
module pqkit_sponge
  import pqkit_pkg::*;
(
  input  logic       clk_i,
  input  logic       clear_i,

  input  logic       start_i,
  input  hash_e      hash_i,

  input  logic       in_valid_i,
  output logic       in_ready_o,
  input  word_t      in_data_i,
  input  logic       in_last_i,
  input  logic [2:0] in_bytes_i,  // of the last beat

  output logic       out_valid_o,
  input  logic       out_ready_i,
  output word_t      out_data_o
);

  localparam int unsigned Rounds = 24;
  localparam int unsigned QueueBits = 4;
  localparam int unsigned ShortRate = 9, MiddleRate = 17, LongRate = 21;

  typedef logic [6:0] constants_t[32];

  // Algorithms 5 and 6.
  function automatic constants_t round_constants();
    constants_t result = '{default: '0};
    logic [7:0] lfsr = 8'h01;
    logic [6:0] bits = '0;
    for (int round = 0; round < Rounds; round++) begin
      for (int j = 0; j < 7; j++) begin
        bits = {lfsr[0], bits[6:1]};
        lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
      result[round] = bits;
    end
    return result;
  endfunction

  localparam constants_t RoundConstants = round_constants();

  typedef enum logic [2:0] {
    Idle,
    Absorb,
    Pad,
    Permute,
    Squeeze
  } phase_e;

  phase_e             phase_d, phase_q;
  logic [4:0]         count_d, count_q, last_lane_q;
  logic [QueueBits:0] owed_q;
  logic               ended_d, ended_q, is_shake_q, past_short_q, past_middle_q;
  logic               turn, permute, emit, at_last_lane;
  word_t              lane_d;

  assign in_ready_o   = phase_q == Absorb;
  assign at_last_lane = count_q == last_lane_q;
  assign permute      = phase_q == Permute;
  assign emit         = phase_q == Squeeze && !owed_q[QueueBits];
  assign turn         = (in_ready_o && in_valid_i) || phase_q == Pad || emit;
  assign ended_d      = ended_q || (in_ready_o && in_valid_i && in_last_i);

  always_comb begin
    phase_d = phase_q;
    count_d = count_q;
    if (turn) begin
      count_d = at_last_lane ? '0 : count_q + 1'b1;
      if (at_last_lane) phase_d = Permute;
      else if (in_ready_o && in_last_i) phase_d = Pad;
    end else if (permute) begin
      count_d = count_q + 1'b1;
      if (count_q == 5'(Rounds - 1)) begin
        count_d = '0;
        phase_d = ended_q ? Squeeze : Absorb;
      end
    end
  end

  always_comb begin
    lane_d = '0;
    for (int i = 0; i < 8; i++) begin
      if (in_ready_o && (!in_last_i || 4'(i) < 4'(in_bytes_i))) lane_d[8*i+:8] = in_data_i[8*i+:8];
      if (in_ready_o && in_last_i && 3'(i) == in_bytes_i) begin
        lane_d[8*i+:8] = is_shake_q ? 8'h1f : 8'h06;
      end
    end
    if (at_last_lane && (phase_q == Pad || (in_ready_o && in_last_i))) lane_d[63] = 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      phase_q <= clear_i ? Idle : Absorb;
      count_q <= '0;
      ended_q <= 1'b0;
      owed_q  <= '0;
    end else begin
      phase_q <= phase_d;
      count_q <= count_d;
      ended_q <= ended_d;
      if (emit != (out_valid_o && out_ready_i)) owed_q <= emit ? owed_q + 1'b1 : owed_q - 1'b1;
    end
    if (start_i) begin
      is_shake_q    <= hash_i == Shake128 || hash_i == Shake256;
      past_short_q  <= hash_i != Sha3With512;
      past_middle_q <= hash_i == Shake128;
      last_lane_q   <= hash_i == Shake128    ? 5'(LongRate - 1) :
                       hash_i == Sha3With512 ? 5'(ShortRate - 1) : 5'(MiddleRate - 1);
    end
  end

  // The state acts a cycle behind the control, so that each wide net starts at a flip-flop.
  word_t      state_q[25], after_round[25], lane_q;
  logic [6:0] constant_q;
  logic [3:0] enable_q;  // for the lanes up to each rate, and those beyond
  logic       zero_q, permute_q, emit_q;

  always_ff @(posedge clk_i) begin
    zero_q     <= clear_i || start_i;
    permute_q  <= permute;
    emit_q     <= emit && !start_i;
    enable_q   <= {4{permute}} |
                  {1'b0, turn && past_middle_q, turn && past_short_q, turn};
    lane_q     <= lane_d;
    constant_q <= RoundConstants[count_q];
  end

  pqkit_keccak_round u_round (
    .state_i   (state_q),
    .constant_i(constant_q),
    .state_o   (after_round)
  );

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    localparam int Group = i < ShortRate ? 0 : i < MiddleRate ? 1 : i < LongRate ? 2 : 3;
    word_t turned;

    if (i >= LongRate) begin : gen_capacity
      assign turned = after_round[i];
    end else begin : gen_rate
      logic closes_ring;
      assign closes_ring = i == LongRate - 1 || (i == MiddleRate - 1 && !past_middle_q) ||
                           (i == ShortRate - 1 && !past_short_q);
      assign turned = closes_ring ? state_q[0] ^ lane_q : state_q[i+1];
    end

    always_ff @(posedge clk_i) begin
      if (zero_q) state_q[i] <= '0;
      else if (enable_q[Group]) state_q[i] <= permute_q ? after_round[i] : turned;
    end
  end

  pqkit_fifo #(.Width(64), .AddressBits(QueueBits)) u_queue (
    .clk_i,
    .clear_i,
    .flush_i(start_i),
    .push_i (emit_q),
    .data_i (state_q[0]),
    .valid_o(out_valid_o),
    .ready_i(out_ready_i),
    .data_o (out_data_o)
  );

endmodule
