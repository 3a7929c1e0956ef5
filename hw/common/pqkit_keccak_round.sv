// One round of Keccak-f[1600] (FIPS 202, section 3.3), combinational. Lane (x, y) is at x + 5y.
module pqkit_keccak_round
  import pqkit_pkg::*;
(
  input  word_t      state_i[25],
  input  logic [6:0] constant_i,  // bit j is bit 2^j - 1 of the round constant
  output word_t      state_o[25]
);

  // Algorithm 2.
  function automatic int rho_offset(int lane);
    int x = 1;
    int y = 0;
    for (int t = 0; t < 24; t++) begin
      int next_y = (2 * x + 3 * y) % 5;
      if (x + 5 * y == lane) return (t + 1) * (t + 2) / 2 % 64;
      x = y;
      y = next_y;
    end
    return 0;
  endfunction

  word_t parity[5], moved[25], iota;

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[2**j-1] = constant_i[j];
  end

  for (genvar x = 0; x < 5; x++) begin : gen_column
    word_t effect;

    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    assign effect    = parity[(x+4)%5] ^ {parity[(x+1)%5][62:0], parity[(x+1)%5][63]};

    for (genvar y = 0; y < 5; y++) begin : gen_lane
      localparam int Offset = rho_offset(x + 5 * y);
      word_t theta, chi;

      assign theta = state_i[x+5*y] ^ effect;
      assign moved[y+5*((2*x+3*y)%5)] = theta << Offset | theta >> (64 - Offset) % 64;
      assign chi = moved[x+5*y] ^ ~moved[(x+1)%5+5*y] & moved[(x+2)%5+5*y];
      assign state_o[x+5*y] = x == 0 && y == 0 ? chi ^ iota : chi;
    end
  end

endmodule
