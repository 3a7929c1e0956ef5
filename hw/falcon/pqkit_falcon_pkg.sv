// The constants and types of the Falcon verifier (specification 1.2).
package pqkit_falcon_pkg;

  localparam int unsigned Q = 12289;
  // Of order 2048. Verification never leaves the ring, so any such root would do.
  localparam int unsigned Root = 7;
  localparam int unsigned NonceBytes = 40;

  // The first byte of a request.
  localparam logic [7:0] Verify = 8'd5;
  localparam logic [7:0] VerifyPadded = 8'd6;

  typedef logic [13:0] coefficient_t;
  typedef coefficient_t [3:0] quad_t;
  typedef quad_t [1:0] octet_t;  // what a word of the transform holds

  function automatic int unsigned norm_bound(int unsigned degree);
    return degree == 512 ? 34034726 : 70265242;
  endfunction

  function automatic int unsigned padded_bytes(int unsigned degree);
    return degree == 512 ? 666 : 1280;
  endfunction

  function automatic int unsigned longest_bytes(int unsigned degree);
    return degree == 512 ? 752 : 1462;
  endfunction

  // A coefficient takes at least nine bits.
  function automatic int unsigned shortest_bytes(int unsigned degree);
    return 1 + NonceBytes + 9 * degree / 8;
  endfunction

endpackage
