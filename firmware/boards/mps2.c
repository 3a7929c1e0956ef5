/* MPS2 has no flash: its code lies in 4 MB of RAM at address 0. The memory protection unit makes
 * that read-only, so that a write to a constant or through NULL faults as it does elsewhere. */
#include "board.h"

#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)

enum { CTRL_ENABLE = 1 << 0, CTRL_PRIVDEFENA = 1 << 2 };
enum { RASR_ENABLE = 1 << 0, RASR_4_MB = 21 << 1, RASR_NORMAL = 1 << 17, RASR_READ_ONLY = 6 << 24 };

void pqkit_board_start(void) {
    MPU_RNR = 0;
    MPU_RBAR = 0;
    MPU_RASR = RASR_READ_ONLY | RASR_NORMAL | RASR_4_MB | RASR_ENABLE;
    MPU_CTRL = CTRL_PRIVDEFENA | CTRL_ENABLE;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
}
