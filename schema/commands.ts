// Every command of the engine: its request, its reply and its events. C++ and TypeScript are both typed
// from this (see generate.ts). Large inputs and outputs are files of the call; the snapshot `step` is
// the file `step.ll`, with `step.located.ll` for its source lines.

import type { Edit } from './edits.ts';
import type { Binding } from './bindings.ts';
import type { DroppedEvent, HostStructs } from './buffers.ts';
import type { CBuffer } from './cbuffers.ts';
import type { TraceKind } from './debugging.ts';
import type { Pair } from './drawing.ts';
import type { Execution, ShaderRequest, Triple, ValueDifference } from './execution.ts';
import type { ControlFlow } from './graph.ts';
import type { Library } from './library.ts';
import type { Operands, Outline, SourceLink } from './lines.ts';
import type { Objection } from './objections.ts';
import type { ResolvedOptions } from './outside.ts';
import type { PlainForm } from './plain.ts';
import type { CutLanguage, EngineInfo, SourceRequest } from './requests.ts';
import type { DefectEvent } from './defects.ts';
import type { RunEvent } from './run.ts';
import type { Signatures } from './signatures.ts';
import type { Ast, PreprocessedLine } from './source.ts';
import type { Tables } from './tables.ts';
import type { Checks, ComparisonEvent, NoteEvent, ToolExit, ToolRefusal } from './tools.ts';
import type { UsedResource } from './uses.ts';
import type { Defect, ErrorLead, Unverified, Validation, ValidationError } from './validation.ts';
import type { Word } from './vocabulary.ts';

export interface Commands {
  info: { request: object; reply: EngineInfo };

  /** Finds the files on a command line. The path of an output is empty if it is not asked for. */
  arguments: {
    request: { args: string[] };
    reply: {
      inputs: string[];
      container: string;
      listing: string;
      header: string;
      rootSignature: string;
      hash: string;
      messages: string;
      rest: string[];
    };
  };

  /** The text of the file `text`, which is UTF-16 with a byte-order mark. */
  decode: { request: object; reply: string };

  /** One run, from the user's file to the last pass. */
  compile: {
    request: SourceRequest & {
      /** Track source lines. */
      located?: boolean;
      /** Send only the last text. */
      quiet?: boolean;
      /** Send only the steps with these ids, each with all that has changed since the last of them. */
      only?: string[];
      /** The run may become a trial: see TrialEvent. */
      trial?: boolean;
      /** To compare with: send the digest of each step's text. */
      checked?: boolean;
      /** To compare with: run LLVM's passes unwatched. */
      unobserved?: boolean;
      /** To compare with: use no preamble. */
      cold?: boolean;
    };
    reply: null;
    event: RunEvent | DroppedEvent | DefectEvent;
  };

  /** The table of defects, each row as a run would report it. */
  knownDefects: { request: object; reply: Defect[] };

  /** Whether the results `a.ll` and `b.ll` differ only in names, attributes and hints. */
  sameProgram: { request: object; reply: boolean };

  /**
   * Does a part of a run ahead: without `generates` and `includes`, it reads Clang's headers. The reply says
   * whether the engine's memory is worth keeping.
   */
  prepare: {
    request: SourceRequest & {
      /** Make the code generator. */
      generates?: boolean;
      located?: boolean;
      /** Read `text`, the start of a source of at most `room` bytes. */
      includes?: { text: string; room: number; warnings: number };
    };
    reply: boolean;
  };

  preprocessed: { request: SourceRequest; reply: PreprocessedLine[] };
  ast: { request: SourceRequest; reply: Ast };
  /** What is declared at the end of the file, which may be empty. */
  vocabulary: { request: SourceRequest; reply: Word[] };

  /**
   * Each table is sent when it is done. The reply lists the steps whose source lines would place the
   * cause of a flag. The call may also bring the files `declarations.json` and `container`.
   */
  tables: {
    request: {
      /** The index of each snapshot. Lowering loses facts, so earlier steps come too. */
      steps: {
        now?: number;
        /** The first IR, for the names of cbuffer members. */
        first?: number;
        /** While each tbuffer still posed as a cbuffer. */
        packed?: number;
        /** Before implicit bindings got their registers. */
        unbound?: number;
        /** Before the metadata was written. */
        unlowered?: number;
        /** The reflection data of a container from DXC. */
        names?: number;
      };
    };
    reply: number[];
    event: Partial<Tables>;
  };

  /** Reads the file `container`. The reply is null if that has no RDAT part. */
  library: { request: object; reply: Library | null };

  /** These five read the snapshot `step`. */
  signatures: { request: object; reply: Signatures };
  outline: { request: object; reply: Outline };
  'source-map': { request: object; reply: SourceLink[] };
  operands: { request: object; reply: Operands };
  'resource-uses': { request: object; reply: UsedResource[] };

  /** Reads the snapshot `step`. */
  plain: {
    /** The run's tables, for the names of resources and their members. */
    request: { bindings: Binding[]; cbuffers: CBuffer[] };
    reply: PlainForm;
  };

  /**
   * Reads the snapshot `step`, and the file `declarations.json` if there is one. The reply has one
   * entry for each of the pass's `errors`, or else none.
   */
  objections: { request: { errors: number }; reply: Objection[] };

  /** Lays out the structs of the C++ in the file `host.h`. */
  hostStructs: { request: object; reply: HostStructs };

  /** Compares a function in the snapshots `before` and `after`: the one named, or else the largest. */
  'control-flow': { request: { name?: string }; reply: ControlFlow };

  /** Writes the file `container` as `program.ll`, and DXC's reflection data as `names.ll`. */
  disassemble: { request: object; reply: null };

  /**
   * Checks the file `container`, or without one the snapshot `step`. With that snapshot, the errors
   * have their lines. There is a lead for each error. An event is an error found before a likely crash.
   */
  validate: {
    request: object;
    reply: { validation: Validation; leads: ErrorLead[] };
    event: ValidationError;
  };

  /** For each trait, its line in the snapshot `step`: 0 if it has none, and null if it is absent. */
  'find-traits': { request: { traits: string[] }; reply: (number | null)[] };

  /** Null if the snapshot `step` verifies. */
  verify: { request: object; reply: Unverified | null };

  /** Runs the snapshot `step`. The buffers' bytes go to the files `0`, `1` and so on. */
  execute: {
    request: ShaderRequest & {
      /** The thread whose accesses are wanted. */
      thread?: Triple;
      /** The same for a draw. */
      pixel?: Pair;
      vertex?: number;
      /** Follow it. Whatever does not bear on it may then be left undrawn. */
      trace?: TraceKind;
      /** Their pixels go to the files `picture 0`, `picture 1` and so on. */
      pictures?: boolean;
      maxValues?: number;
      /** Print what the offload test suite's `offloader` would. */
      print?: boolean;
    };
    reply: Execution;
  };

  /** Runs the snapshots `before` and `after`. */
  compareResults: { request: ShaderRequest; reply: ValueDifference | null };

  /** The inputs, with `Results` that expect what the snapshot `step` makes of them. */
  expectResults: { request: ShaderRequest; reply: string };

  /** Makes up inputs from the snapshots `first` and `last`, and the partner's. With a `size` they give a picture. */
  defaultInputs: { request: ShaderRequest; reply: string };

  /** One of LLVM's tools, as a RUN line calls it. IR that does not load is upgraded, unless `upgrade` is false. */
  tool: {
    request: { tool: string; args: string[]; upgrade?: true | false };
    reply: ToolExit | ToolRefusal;
    event: NoteEvent | ComparisonEvent;
  };

  /** FileCheck's lines for what turned the snapshot `before` into `after`. */
  'check-lines': { request: object; reply: Checks };

  /** The ways to cut a file, the most rewarding first. */
  reducePasses: { request: { language: CutLanguage }; reply: string[] };

  /** Takes `count` of the `total` things that a pass could take out of the file `input`. */
  reduceCut: {
    request: { language: CutLanguage; pass: string; from: number; count: number; entry: string };
    /** It has a `text`, with its `digest`, if that is a candidate. */
    reply: { total: number; text?: string; digest?: string };
  };

  /** Decides the options as `compile` does, and reads the files that the source includes. */
  resolve: { request: SourceRequest; reply: ResolvedOptions };

  /** The header of Clang's that declares `uint`, `float4` and the like. */
  basicTypes: { request: object; reply: string };

  /** How often the snapshot `step` has each operation, by its name in the plain form. */
  countOperations: { request: object; reply: Record<string, number> };

  diffEach: { request: { pairs: [before: string[], after: string[]][] }; reply: Edit[][] };

  /** The passes that the titles in a log's banners stand for. */
  passNames: { request: { titles: string[] }; reply: Record<string, string> };

  /** The fields of a step that follow from the name of its pass. */
  passNotes: {
    request: { passes: string[] };
    reply: Record<string, { description: string; resource: boolean }>;
  };

  /** Writes the file `dump` again as `readable`, if it had to be upgraded or completed. */
  readDump: { request: object; reply: null };
}

export type CommandName = keyof Commands;
export type RequestOf<Name extends CommandName> = Commands[Name]['request'];
export type ReplyOf<Name extends CommandName> = Commands[Name]['reply'];
export type EventOf<Name extends CommandName> = Commands[Name] extends { event: infer Event }
  ? Event
  : never;
