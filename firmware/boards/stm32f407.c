/* STM32F4 Discovery: 16 MHz from the internal oscillator, with no flash wait states. RM0090 allows
 * that up to 30 MHz at the board's 3 V. Never run on a physical board.
 *
 * Reset leaves the chip so, but a debugger's script may have moved it to the PLL since. */
#include "board.h"

#define RCC_CR REGISTER(0x40023800)
#define RCC_CFGR REGISTER(0x40023808)
#define FLASH_ACR REGISTER(0x40023C00)

enum { CR_HSION = 1 << 0, CR_HSIRDY = 1 << 1 };
enum { CFGR_SW = 3 << 0, CFGR_SWS = 3 << 2, CFGR_SWS_HSI = 0 << 2 };
enum { ACR_LATENCY = 7 << 0, ACR_PRFTEN = 1 << 8, ACR_ICEN = 1 << 9, ACR_DCEN = 1 << 10 };

void pqkit_board_start(void) {
    if ((RCC_CFGR & CFGR_SWS) != CFGR_SWS_HSI) {
        RCC_CR |= CR_HSION;
        while ((RCC_CR & CR_HSIRDY) == 0) {
        }
        RCC_CFGR &= ~(uint32_t)CFGR_SW;
        while ((RCC_CFGR & CFGR_SWS) != CFGR_SWS_HSI) {
        }
    }
    RCC_CFGR = 0; /* no bus is divided */

    /* Wait states may go only once the clock is slow. */
    FLASH_ACR = ACR_PRFTEN | ACR_ICEN | ACR_DCEN;
    while ((FLASH_ACR & ACR_LATENCY) != 0) {
    }
}
