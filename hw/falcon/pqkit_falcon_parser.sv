// Splits a request: the key becomes coefficients, four a cycle; the compressed part of the
// signature becomes bytes, one a cycle; and the nonce and message become the input of SHAKE256.
//
// A wrong command or length stops it at once. A wrong encoding is only noted, so that the rest of
// the request is still checked.
module pqkit_falcon_parser
  import pqkit_pkg::*;
  import pqkit_falcon_pkg::*;
#(
  parameter int unsigned Degree = 1024
) (
  input  logic       clk_i,
  input  logic       clear_i,

  input  logic       in_valid_i,
  output logic       in_ready_o,
  input  word_t      in_data_i,
  input  logic [7:0] in_keep_i,
  input  logic       in_last_i,

  output logic       h_valid_o,
  output quad_t      h_o,

  output logic       padded_o,
  output logic       byte_valid_o,
  output logic [7:0] byte_o,

  output logic       hash_start_o,
  output logic       hash_valid_o,
  input  logic       hash_ready_i,
  output word_t      hash_data_o,
  output logic       hash_last_o,
  output logic [2:0] hash_bytes_o,

  output logic       ended_o,   // with the request, or at a refusal
  output logic       refused_o,
  output status_e    status_o
);

  localparam int unsigned LogDegree = $clog2(Degree);
  localparam logic [7:0] KeyHeader = 8'(LogDegree);
  localparam logic [7:0] SignatureHeader = 8'(8'h30 + LogDegree);

  typedef enum logic [3:0] {
    Command,
    Check,
    KeyStart,
    Key,
    SignatureStart,
    Nonce,
    Compressed,
    Message,
    EmptyTail,
    Ended,
    Refused
  } state_e;

  state_e      state_d, state_q;
  status_e     refusal_d, refusal_q;
  logic [15:0] length_q;
  logic [10:0] count_q;  // quads of the key, and then bytes of the signature
  logic [7:0]  current_byte, byte_q;
  word_t       nonce_q, msb_first;
  quad_t       fields;
  logic [1:0]  past_header_q;
  logic        padded_q, known_q, bad_key_q, bad_header_q, byte_valid_q, nonce_valid_q;
  logic        key_ready, key_steps, fields_valid, out_of_range;
  logic        in_signature, final_byte_q, length_fits, whole, keep_is_prefix;

  assign in_signature   = state_q inside {SignatureStart, Nonce, Compressed};
  assign current_byte   = in_data_i[{count_q[2:0], 3'd0}+:8];
  assign whole          = &in_keep_i;
  assign keep_is_prefix = (in_keep_i >> 1 & ~in_keep_i) == '0;
  assign length_fits    = padded_q ? length_q == 16'(padded_bytes(Degree)) :
                          length_q >= 16'(shortest_bytes(Degree)) &&
                          length_q <= 16'(longest_bytes(Degree));

  always_comb begin
    unique case (state_q)
      Command:           in_ready_o = 1'b0;
      Check:             in_ready_o = 1'b1;
      KeyStart, Key:     in_ready_o = key_ready;
      Nonce, Compressed: in_ready_o = &count_q[2:0] || final_byte_q;
      Message:           in_ready_o = hash_ready_i;
      default:           in_ready_o = 1'b0;
    endcase
  end

  always_comb begin
    state_d   = state_q;
    refusal_d = StatusLength;
    unique case (state_q)
      Command: if (in_valid_i) state_d = Check;
      Check: begin
        state_d = Refused;
        if (!whole) refusal_d = StatusLength;
        else if (!known_q) refusal_d = StatusCommand;
        else if (!length_fits) refusal_d = StatusSignature;
        else state_d = KeyStart;
      end
      KeyStart:       if (in_valid_i) state_d = Key;
      Key:            if (key_steps && count_q == 11'(Degree / 4 - 1)) state_d = SignatureStart;
      SignatureStart: if (in_valid_i) state_d = Nonce;
      Nonce:          if (in_valid_i && count_q == 11'(NonceBytes)) state_d = Compressed;
      Compressed:     if (in_valid_i && final_byte_q) state_d = in_last_i ? EmptyTail : Message;
      Message: begin
        if (in_valid_i && hash_ready_i && in_last_i) state_d = whole ? EmptyTail : Ended;
      end
      EmptyTail:      if (hash_ready_i) state_d = Ended;
      default:        ;
    endcase
    if (in_valid_i && in_ready_o) begin
      if (state_q == Message ? !whole && !(in_last_i && keep_is_prefix)
                             : !whole || (in_last_i && !final_byte_q)) begin
        state_d = Refused;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Command) begin
      length_q <= in_data_i[31:16];
      padded_q <= in_data_i[7:0] == VerifyPadded;
      known_q  <= in_data_i[7:0] inside {Verify, VerifyPadded} &&
                  {in_data_i[63:32], in_data_i[15:8]} == '0;
    end
    if (state_q != Refused) refusal_q <= refusal_d;

    if (state_q == Key && state_d == Key) count_q <= count_q + 11'(key_steps);
    else if (!in_signature) count_q <= '0;
    else if (in_valid_i) count_q <= count_q + 1'b1;

    if (!in_signature) final_byte_q <= 1'b0;
    else if (in_valid_i) final_byte_q <= count_q == length_q[10:0] - 11'd2;

    // The nonce is five words, which the sponge takes at once since they do not fill a block.
    if (state_q == Nonce && in_valid_i) nonce_q <= {current_byte, nonce_q[63:8]};
    nonce_valid_q <= state_q == Nonce && in_valid_i && count_q[2:0] == '0;
    byte_q        <= current_byte;
    byte_valid_q  <= state_q == Compressed && in_valid_i;
    past_header_q <= {past_header_q[0], state_q == Key};

    if (clear_i) begin
      state_q      <= Command;
      bad_key_q    <= 1'b0;
      bad_header_q <= 1'b0;
    end else begin
      state_q <= state_d;
      if (state_q == KeyStart && in_valid_i && in_data_i[7:0] != KeyHeader) bad_key_q <= 1'b1;
      if (h_valid_o && out_of_range) bad_key_q <= 1'b1;
      if (state_q == SignatureStart && in_valid_i) begin
        bad_header_q <= in_data_i[7:0] != SignatureHeader;
      end
    end
  end

  // Falcon puts the highest bit first, and the unpacker the lowest.
  always_comb begin
    for (int i = 0; i < 64; i++) msb_first[i] = in_data_i[i^7];
  end

  always_comb begin
    out_of_range = 1'b0;
    for (int lane = 0; lane < 4; lane++) begin
      for (int i = 0; i < 14; i++) h_o[lane][i] = fields[lane][13-i];
      out_of_range |= h_o[lane] >= coefficient_t'(Q);
    end
  end

  // A first step of four times two bits skips the header.
  pqkit_unpacker #(.MaxBits(14)) u_unpacker (
    .clk_i,
    .clear_i,
    .bits_i    (state_q == KeyStart ? 4'd2 : 4'd14),
    .in_valid_i,
    .in_ready_o(key_ready),
    .in_data_i (msb_first),
    .enable_i  (state_q inside {KeyStart, Key}),
    .step_o    (key_steps),
    .valid_o   (fields_valid),
    .fields_o  (fields)
  );

  assign h_valid_o    = fields_valid && past_header_q[1];
  assign padded_o     = padded_q;
  assign byte_valid_o = byte_valid_q;
  assign byte_o       = byte_q;

  assign hash_start_o = state_q == Check;
  assign hash_valid_o = nonce_valid_q || (state_q == Message && in_valid_i) || state_q == EmptyTail;
  assign hash_data_o  = state_q == Message ? in_data_i : nonce_q;
  assign hash_last_o  = state_q == EmptyTail || (state_q == Message && !in_keep_i[7]);

  always_comb begin
    hash_bytes_o = '0;
    for (int i = 0; i < 7; i++) if (state_q == Message && in_keep_i[i]) hash_bytes_o = 3'(i + 1);
  end

  assign ended_o   = state_q inside {Ended, Refused};
  assign refused_o = state_q == Refused || bad_key_q || bad_header_q;
  assign status_o  = state_q == Refused ? refusal_q : bad_key_q ? StatusPublicKey : StatusSignature;

  assert property (@(posedge clk_i) disable iff (clear_i) nonce_valid_q |-> hash_ready_i);

endmodule
