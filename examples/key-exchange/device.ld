/* The device is held to 16 KB of flash and 12 KB of RAM. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 16K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 12K
}
INCLUDE sections.ld
