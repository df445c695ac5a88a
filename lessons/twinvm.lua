---@meta
-- The API of lessons and scripts, for editors that use the Lua language server. It is never run.
-- docs/lua.md explains it.

---@alias Core "stack"|"register"

---Why a move stopped.
---@alias Halt "arrived"|"ended"|"start"|"input"|"deadlock"|"fault"|"limit"|"missing"

---A Java value: a number (also for a char), a boolean, an object's id, or nil for null.
---@alias JavaValue number|boolean|nil

---@class Request
---@field file? string A PROGRAM, as on the command line.
---@field snippet? string In its place, as for -e.
---@field twin? string Hand-written code for the other core.
---@field main? string CLASS or CLASS.method.
---@field gc? string A collector.
---@field seed? integer
---@field max_steps? integer
---@field flags? string[] -X flags, -ea and --small-heap.
---@field files? string A folder that the program may read.
---@field input? string All of the program's input. Without it, see Vm.type.
---@field args? string[]

---@class Instruction
---@field pc integer
---@field line integer
---@field bytes integer
---@field mnemonic string
---@field text string With its operands.

---@class NextInstruction: Instruction
---@field method string "Sum.sum"
---@field effect string What it is about to do, with the actual values.

---@class Code
---@field [integer] Instruction
---@field bytes integer
---@field slots integer Locals or registers.
---@field max_stack integer

---@class Slot
---@field slot integer From 0.
---@field name? string
---@field type string "int", "long", ..., "reference" or "unset".
---@field value JavaValue
---@field text string As the views write it.

---@class Frame
---@field method string
---@field pc integer
---@field line integer
---@field slots Slot[] Locals or registers.
---@field operands Slot[] Bottom first.
---@field variables table<string, JavaValue>

---@class JavaThread
---@field number integer
---@field name string
---@field status string
---@field running boolean

---@class Space
---@field name string
---@field used integer
---@field capacity integer

---Sizes are in bytes. From `collections` on, they are totals.
---@class Heap
---@field collector string
---@field used integer
---@field capacity integer
---@field spaces table<integer|string, Space> In order, and by name.
---@field collection? {kind: string, cause: string, phase: string, next: string}
---@field collections integer
---@field full_collections integer
---@field allocated integer
---@field freed integer
---@field copied integer
---@field promoted integer

---@class Object
---@field id integer The 14 of Node #14.
---@field class string
---@field bytes integer
---@field address integer
---@field space string
---@field age? integer
---@field count? integer Under refcount.
---@field colour? "white"|"grey"|"black" During a collection.
---@field text? string From Vm.object only, as is the next.
---@field fields? table<string|integer, JavaValue> For an array: `length`, and elements from 0.

---A program on both cores. Where a core may be named, the default is the stack core.
---@class Vm
---@field step fun(vm: Vm, count?: integer): Halt
---@field back fun(vm: Vm, count?: integer): Halt
---@field move fun(vm: Vm, by: Stride, count?: integer): Halt
---@field go fun(vm: Vm, where: integer|string): Halt As for --at.
---@field run fun(vm: Vm, goal?: string|fun(vm: Vm): boolean): Halt
---@field on fun(vm: Vm, where: string, hook?: fun(vm: Vm): boolean?)
---@field peek fun(vm: Vm, look: fun(vm: Vm): ...): ...
---@field set fun(vm: Vm, how: {library?: boolean, gc_steps?: boolean, core?: Core|"both"})
---@field choose fun(vm: Vm, thread: integer): boolean
---@field type fun(vm: Vm, line?: string)
---@field position fun(vm: Vm): integer
---@field status fun(vm: Vm, core?: Core): integer? The exit status, once it has ended.
---@field counts fun(vm: Vm, core?: Core): {executed: integer, library: integer, ticks: integer}
---@field twins fun(vm: Vm): "in step"|"apart"|"parted"
---@field history fun(vm: Vm): integer The bytes that its checkpoints hold.
---@field output fun(vm: Vm): string
---@field events fun(vm: Vm, kind: "classes"|"gc"): {position: integer, text: string}[]
---@field next fun(vm: Vm, core?: Core): NextInstruction?
---@field code fun(vm: Vm, method: string, core?: Core): Code
---@field frame fun(vm: Vm, core?: Core, thread?: integer): Frame?
---@field frames fun(vm: Vm, core?: Core, thread?: integer): Frame[] Top first.
---@field threads fun(vm: Vm): JavaThread[]
---@field heap fun(vm: Vm): Heap
---@field objects fun(vm: Vm, class?: string): Object[] Garbage included.
---@field object fun(vm: Vm, id: integer): Object?
---@field statics fun(vm: Vm, class: string): table<string, JavaValue>?

---@alias Stride "line"|"finish"|"gc"|"back line"|"back call"|"back gc"

---@type {load: fun(request: string|Request): Vm, device: fun(settings: DeviceSettings): Device}
twinvm = nil

---What a lesson's file returns.
---@class Lesson
---@field title string
---@field summary? string
---@field program? string|Request Loaded, shown, and given to every step.
---@field steps fun(vm: Vm)[]

---@class Question
---@field question string
---@field answer number|string
---@field choices? (number|string)[] The answer is one of them.
---@field hint? string
---@field wrong? string Said after a wrong answer.
---@field right? string Said after the right one.

---@class Task
---@field text string
---@field done fun(vm: Vm): boolean Asked after each of the student's moves.
---@field solve? fun(vm: Vm) By default, steps until it is done.
---@field hint? string
---@field right? string

---Only in lessons, and only inside their steps.
---@class LessonLibrary
---@field say fun(text: string)
---@field ask fun(question: Question)
---@field task fun(task: Task)
---@field show fun(view: "code"|"frames"|"heap"|"counts", vm?: Vm)
lesson = nil
