/* The simulator's decoder, and all that it feeds. The input is code. One machine runs it a block at
 * a time and another steps under the audit. They must end alike, and the audit's two methods must
 * agree about which bits are secret. */
#include "cortex_audit.h"
#include "fuzz.h"

enum { CODE_BYTES = 256, RAM = 0x20000000, RAM_BYTES = 1024, SECRET_BYTES = 64, BUDGET = 200 };
enum { REGISTERS = 64 };

static void start(sim_machine *machine, input in) {
    const uint32_t variety = take(&in, 2);
    uint8_t code[CODE_BYTES], memory[RAM_BYTES];
    for (size_t i = 0; i < RAM_BYTES; i++) {
        memory[i] = (uint8_t)((i * i * (2 * variety + 1)) >> 3);
    }
    for (size_t i = 0; i < CODE_BYTES; i++) {
        code[i] = (uint8_t)take(&in, 1);
    }
    REQUIRE(sim_write(machine, 0, code, sizeof code) == SIM_OK);
    REQUIRE(sim_write(machine, RAM, memory, sizeof memory) == SIM_OK);
    REQUIRE(sim_reset(machine, 0) == SIM_OK);
    sim_set_register(machine, SIM_CPACR, UINT32_MAX);
    sim_set_register(machine, SIM_XPSR, variety << 27 | 1U << 24);
    for (uint32_t i = 0; i < SIM_SP; i++) {
        sim_set_register(machine, (sim_register)i, i % 3 == 2 ? i * variety : RAM + 8 * i);
    }
    sim_set_register(machine, SIM_SP, RAM + RAM_BYTES / 2);
    sim_enter(machine, 1);
}

static void run_audited(sim_machine *machine, sim_stop *stop) {
    static const sim_function functions[] = {{0, 32, 1, true, true, false},
                                             {32, CODE_BYTES, 2, true, false, false}};
    static const sim_mark mark = {24, 4, 1, SIM_NO_REGISTER};
    uint8_t secret[SECRET_BYTES];
    for (size_t i = 0; i < SECRET_BYTES; i++) {
        secret[i] = i < SECRET_BYTES / 2 ? 0xFF : (uint8_t)(i * i * 37);
    }
    const sim_buffer key = {secret, RAM, SECRET_BYTES, SIM_BUFFER_WRITABLE, 0};
    const sim_audit_plan plan = {
        .functions = functions,
        .marks = &mark,
        .buffers = &key,
        .function_count = COUNT_OF(functions),
        .mark_count = 1,
        .buffer_count = 1,
        .arena_start = RAM + RAM_BYTES / 4,
        .arena_end = RAM + RAM_BYTES,
    };
    REQUIRE(sim_audit_start(machine, &plan) == SIM_OK);
    sim_run(machine, stop, BUDGET);
    sim_audit_report report;
    sim_audit_read_report(machine, &report);
    for (uint32_t i = 0; i < report.finding_count; i++) {
        REQUIRE(report.findings[i].problem != SIM_TWIN_DISAGREED);
    }
    sim_audit_stop(machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const sim_region regions[] = {{0, CODE_BYTES, false, false},
                                         {RAM, RAM_BYTES, true, true}};
    static sim_machine *machines[2];
    uint8_t memories[2][RAM_BYTES];
    sim_stop stops[2];
    for (int i = 0; i < 2; i++) {
        REQUIRE(machines[i] ||
                sim_create(&machines[i], regions, 2, SIM_FPU_V5_DOUBLE, "stm32l4r5") == SIM_OK);
        start(machines[i], (input){data, size});
    }
    sim_run(machines[0], &stops[0], BUDGET);
    run_audited(machines[1], &stops[1]);

    REQUIRE(memcmp(&stops[0], &stops[1], sizeof stops[0]) == 0);
    REQUIRE(sim_cycles(machines[0]) == sim_cycles(machines[1]));
    for (int i = 0; i < REGISTERS; i++) {
        REQUIRE(sim_get_register(machines[0], (sim_register)i) ==
                sim_get_register(machines[1], (sim_register)i));
    }
    for (int i = 0; i < 2; i++) {
        REQUIRE(sim_read(machines[i], memories[i], RAM, RAM_BYTES) == SIM_OK);
    }
    REQUIRE(memcmp(memories[0], memories[1], RAM_BYTES) == 0);
    return 0;
}
