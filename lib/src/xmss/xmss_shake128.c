#include "xmss/xmss.h"

const xmss_group pqkit_xmss_shake128_group = {&pqkit_stateful_shake128, pqkit_xmss_chain_bytes,
                                              pqkit_xmss_combine_bytes};

#define NAME PQKIT_XMSS_SHAKE128_NAME
#include "xmss/verifier_entry_points.h"
