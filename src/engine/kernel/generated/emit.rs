//! Writes a network as a WebAssembly module, whose one function steps batches of rows.
//!
//! The network is copied for each row of a batch. A gate that an earlier row already has is not written again,
//! so the sums along each row are shared with the rows above and below.

use super::network::{Gate, Network, Operation};
use crate::engine::kernel::{BATCH, Batch, Word};
use wasm_encoder::{
    BlockType, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    InstructionSink, MemArg, MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

/// The parameters are the addresses of the west, middle and east columns, and then these.
const NEXT: u32 = 3;
const BATCHES: u32 = 4;
const PARAMETERS: u32 = 5;

fn word_at(row: usize) -> MemArg {
    MemArg {
        offset: (row * size_of::<Word>()) as u64,
        align: 4,
        target: MemArgTarget::Memory(0),
        ordering: None,
    }
}

struct Body<'a> {
    network: &'a Network,
    code: Vec<u8>,
    /// What each local after the parameters holds. Its cells count from the batch's top, and its inputs are locals.
    locals: Vec<Gate>,
}

impl Body<'_> {
    /// The local that has a gate's value for a row. `known` has those that the row has asked for so far.
    fn local(&mut self, gate: usize, row: usize, known: &mut [Option<usize>]) -> usize {
        if let Some(local) = known[gate] {
            return local;
        }
        let value = match self.network.gates[gate] {
            Gate::Cell(cell) => Gate::Cell(row * 3 + cell),
            Gate::Of(operation, inputs) => {
                Gate::Of(operation, inputs.map(|input| self.local(input, row, known)))
            }
            constant => constant,
        };
        let local =
            self.locals.iter().rposition(|&earlier| earlier == value).unwrap_or_else(|| self.write(value));
        *known[gate].insert(local)
    }

    fn write(&mut self, value: Gate) -> usize {
        let code = &mut InstructionSink::new(&mut self.code);
        match value {
            Gate::Cell(cell) => code.local_get(cell as u32 % 3).v128_load(word_at(cell / 3)),
            Gate::Constant(is_on) => code.v128_const(-i128::from(is_on)),
            Gate::Of(operation, [a, b]) => {
                code.local_get(PARAMETERS + a as u32).local_get(PARAMETERS + b as u32);
                match operation {
                    Operation::And => code.v128_and(),
                    Operation::Or => code.v128_or(),
                    Operation::Xor => code.v128_xor(),
                    Operation::AndNot => code.v128_andnot(),
                }
            }
        };
        code.local_set(PARAMETERS + self.locals.len() as u32);
        self.locals.push(value);
        self.locals.len() - 1
    }
}

fn function(network: &Network) -> Function {
    let mut body = Body { network, code: Vec::new(), locals: Vec::new() };
    InstructionSink::new(&mut body.code).loop_(BlockType::Empty);
    for row in 0..BATCH {
        let cells = body.local(network.output, row, &mut vec![None; network.gates.len()]);
        InstructionSink::new(&mut body.code)
            .local_get(NEXT)
            .local_get(PARAMETERS + cells as u32)
            .v128_store(word_at(row));
    }
    let code = &mut InstructionSink::new(&mut body.code);
    for address in 0..=NEXT {
        code.local_get(address).i32_const(size_of::<Batch>() as i32).i32_add().local_set(address);
    }
    code.local_get(BATCHES).i32_const(1).i32_sub().local_tee(BATCHES).br_if(0).end().end();
    let mut function = Function::new([(body.locals.len() as u32, ValType::V128)]);
    function.raw(body.code);
    function
}

/// It imports `host.memory`, and exports `step`.
pub fn module(network: &Network) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32; PARAMETERS as usize], []);
    let memory =
        MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("host", "memory", EntityType::Memory(memory)))
        .section(FunctionSection::new().function(0))
        .section(ExportSection::new().export("step", ExportKind::Func, 0))
        .section(CodeSection::new().function(&function(network)));
    module.finish()
}
