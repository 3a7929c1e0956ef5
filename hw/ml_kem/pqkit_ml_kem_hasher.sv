// Runs G, H, J and PRF from the byte store to the byte store, and SampleNTT into the matrix.
//
// Only SampleNTT's time depends on data, and its seed is part of the public key.
module pqkit_ml_kem_hasher
  import pqkit_pkg::*;
  import pqkit_ml_kem_pkg::*;
#(
  parameter int unsigned K = 3
) (
  input  logic     clk_i,
  input  logic     clear_i,

  input  logic     valid_i,
  output logic     ready_o,
  input  job_t     job_i,
  output logic     done_o,

  output logic     read_o,
  input  logic     read_grant_i,
  output address_t read_address_o,
  input  word_t    read_data_i,

  output logic     write_o,
  input  logic     write_grant_i,
  output word_t    write_data_o,
  output logic     matrix_write_o,
  output quad_t    matrix_data_o,
  output address_t write_address_o  // for either memory
);

  hash_e      hash;
  logic [1:0] suffix_bytes_d, suffix_bytes_q;
  logic [6:0] outputs, left_q;

  always_comb begin
    hash           = Shake256;
    suffix_bytes_d = 2'd0;
    outputs        = 7'd4;
    unique case (job_i.action)
      HashH:         hash = Sha3With256;
      HashG:         {hash, outputs} = {Sha3With512, 7'd8};
      HashGWithRank: {hash, suffix_bytes_d, outputs} = {Sha3With512, 2'd1, 7'd8};
      PrfEta1:       {suffix_bytes_d, outputs} = {2'd1, 7'(8 * eta1(K))};
      PrfEta2:       {suffix_bytes_d, outputs} = {2'd1, 7'(8 * Eta2)};
      SampleMatrix:  {hash, suffix_bytes_d, outputs} = {Shake128, 2'd2, 7'd64};
      default:       ;
    endcase
  end

  address_t   address_q;
  logic [7:0] tag_q;
  logic       storing_q, sampling_q, done_q, starts, writes, ends;
  logic       reading, message_valid, absorbs, digest_valid, unpacker_ready, sampled;
  word_t      message;

  assign ready_o        = !storing_q && !sampling_q;
  assign starts         = valid_i && ready_o;
  assign write_o        = storing_q && digest_valid;
  assign matrix_write_o = sampling_q && sampled;
  assign writes         = (write_o && write_grant_i) || matrix_write_o;
  assign ends           = writes && left_q == 1;

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      address_q      <= job_i.action == SampleMatrix ? job_i.target << 6 : job_i.target;
      left_q         <= outputs;
      tag_q          <= job_i.tag;
      suffix_bytes_q <= suffix_bytes_d;
    end else if (writes) begin
      address_q <= address_q + 1'b1;
      left_q    <= left_q - 1'b1;
    end
    if (clear_i || ends) begin
      storing_q  <= 1'b0;
      sampling_q <= 1'b0;
    end else if (starts) begin
      storing_q  <= job_i.action != SampleMatrix;
      sampling_q <= job_i.action == SampleMatrix;
    end
    done_q <= ends;
  end

  assign done_o          = done_q;
  assign write_address_o = address_q;

  pqkit_reader u_reader (
    .clk_i,
    .clear_i,
    .start_i  (starts),
    .paired_i (1'b0),
    .first_i  (job_i.source),
    .second_i ('0),
    .count_i  (address_t'(job_i.count)),
    .busy_o   (reading),
    .request_o(read_o),
    .address_o(read_address_o),
    .grant_i  (read_grant_i),
    .read_data_i,
    .valid_o  (message_valid),
    .ready_i  (absorbs),
    .data_o   (message)
  );

  pqkit_sponge u_sponge (
    .clk_i,
    .clear_i,
    .start_i    (starts),
    .hash_i     (hash),
    .in_valid_i (message_valid || !reading),
    .in_ready_o (absorbs),
    .in_data_i  ({message[63:16], reading ? message[15:0] : {4'd0, tag_q[7:4], 4'd0, tag_q[3:0]}}),
    .in_last_i  (!reading),
    .in_bytes_i ({1'b0, suffix_bytes_q}),
    .out_valid_o(digest_valid),
    .out_ready_i((storing_q && write_grant_i) || unpacker_ready),
    .out_data_o (write_data_o)
  );

  quad_t candidates;
  logic  candidates_valid, unused_step;

  pqkit_unpacker u_unpacker (
    .clk_i,
    .clear_i   (!sampling_q),
    .bits_i    (4'd12),
    .in_valid_i(digest_valid),
    .in_ready_o(unpacker_ready),
    .in_data_i (write_data_o),
    .enable_i  (sampling_q),
    .step_o    (unused_step),
    .valid_o   (candidates_valid),
    .fields_o  (candidates)
  );

  pqkit_rejection_sampler #(.Bound(Q)) u_sampler (
    .clk_i,
    .clear_i     (!sampling_q),
    .valid_i     (candidates_valid),
    .candidates_i(candidates),
    .valid_o     (sampled),
    .samples_o   (matrix_data_o)
  );

endmodule
