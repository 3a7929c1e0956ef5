/* Test programs have code and constants only. */
SECTIONS
{
    .text 0x08000000 : { pqkit_start = .; *(.text .text.*) *(.rodata .rodata.*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
ENTRY(pqkit_start)
