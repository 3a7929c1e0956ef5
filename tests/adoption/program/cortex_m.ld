/* The test says where code and RAM start. */
SECTIONS
{
    .text code_start : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    .data ram_start : { *(.data*) *(.bss*) }
    stack_top = ram_start + 1M;
}
