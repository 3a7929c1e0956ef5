// A memory with one write port and one read port, which infers block RAM.
//
// Data comes two cycles after its address. A write is seen by an address given two cycles later;
// one cycle later the data is undefined. Holding clear_i for 2^AddressBits cycles zeroes all words.
module pqkit_ram #(
  parameter int unsigned Width       = 64,
  parameter int unsigned AddressBits = 9
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic                   write_i,
  input  logic [AddressBits-1:0] write_address_i,
  input  logic [Width-1:0]       write_data_i,
  input  logic [AddressBits-1:0] read_address_i,
  output logic [Width-1:0]       read_data_o
);

  (* no_rw_check *) logic [Width-1:0] words_q[2**AddressBits];

  logic                   write_q;
  logic [AddressBits-1:0] write_address_q;
  logic [Width-1:0]       write_data_q, fetched_q, read_data_q;

  // The sweep may start anywhere, since it wraps.
  always_ff @(posedge clk_i) begin
    write_q         <= clear_i || write_i;
    write_address_q <= clear_i ? write_address_q + 1'b1 : write_address_i;
    write_data_q    <= clear_i ? '0 : write_data_i;
  end

  always_ff @(posedge clk_i) begin
    if (write_q) words_q[write_address_q] <= write_data_q;
    fetched_q   <= words_q[read_address_i];
    read_data_q <= fetched_q;
  end

  assign read_data_o = read_data_q;

endmodule
