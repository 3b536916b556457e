// Runs a CommonJS script once per case in one Node process: `host.js SCRIPT ARGUMENTS`.
// A case ends as a process does, when nothing is left to wait for. Its descriptors 0 and 1 are real files.
// harness/programs/warm.py describes the shared memory, which Node cannot map and so reads as a file.
'use strict';
const fs = require('fs'), Module = require('module'), path = require('path'), vm = require('vm');
const { Console } = require('console'), { Writable } = require('stream');

// Node reads a pipe in another way than a file, so a dialogue is for fresh processes.
if (process.env.DUIPAI_PIPE0) process.exit();

const [COUNT, DONE, UNSOUND, EXPECTED, STATUS, CURSOR, ROOM, SEEDS, INPUT_ENDS, OUTPUT_ENDS] =
    [0, 1, 3, 4, 5, 7, 8, 9, 10, 11];
const IDLE = Buffer.of(6), EXIT = Symbol('exit');
const [, inputCount, outputCount, sharedPath, stdoutPath, ...paths] = process.env.DUIPAI_HOST.split('\n');
const inputs = Number(inputCount), outputs = Number(outputCount);
const [script, ...words] = process.argv.slice(2);
const wake = fs.openSync('/dev/fd/0', 'r'), reply = fs.openSync('/dev/fd/1', 'w');
const shared = fs.openSync(sharedPath, 'r+'), files = paths.map((each) => fs.openSync(each, 'r+'));
const filename = fs.realpathSync(script);
const source = fs.readFileSync(filename, 'utf8').replace(/^\uFEFF/, '');
const body = vm.compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname'], { filename });
delete process.env.DUIPAI_HOST;

// ---- The shared memory ----

function bytesAt(fd, start, size) {
    const bytes = Buffer.allocUnsafe(size);
    fs.readSync(fd, bytes, 0, size, start);
    return bytes;
}

const word = (index) => Number(bytesAt(shared, 8 * index, 8).readBigInt64LE());
const setWord = (index, value) => fs.writeSync(shared, BigInt64Array.of(BigInt(value)), 0, 8, 8 * index);

// ---- One case ----

let stdin, stdout, stderr, exitStatus;

// A new descriptor takes the lowest free number.
function reopen(fd, name) {
    fs.closeSync(fd);
    if (fs.openSync(name, fd ? 'a' : 'r') !== fd) setWord(UNSOUND, 1);
}

function writer(fd) {
    const write = (chunk, _, done) => {
        for (let at = 0; at < chunk.length;) at += fs.writeSync(fd, chunk, at);
        done();
    };
    return Object.assign(new Writable({ write }), { fd });
}

// The script may go on for a while, in a `catch` or a callback, but nothing that it prints may count.
function end(status) {
    if (exitStatus !== undefined) return;
    exitStatus = status & 255;
    reopen(1, '/dev/null');
    stdin?.removeAllListeners().destroy();
}

function fail(error) {
    if (exitStatus === undefined) fs.writeSync(2, `${error?.stack ?? error}\n`);
    end(1);
}

process.exit = (code) => {
    end(code ?? process.exitCode ?? 0);
    throw EXIT;
};
Object.defineProperties(process, {
    stdin: { get: () => (stdin ??= openStdin()) },
    stdout: { get: () => stdout },
    stderr: { get: () => stderr },
});
process.on('uncaughtException', fail);

// A stream closes its descriptor when it is destroyed, and 0 must stay taken.
const openStdin = () => fs.createReadStream(null, { fd: 0, autoClose: false, fs: { read: fs.read, close: (_, done) => done() } });

function startCase(seed) {
    reopen(0, paths[0]), reopen(1, stdoutPath);
    stdin = exitStatus = process.exitCode = undefined;
    stdout = writer(1), stderr = writer(2);
    globalThis.console = new Console(stdout, stderr);
    process.argv = [process.argv[0], script, ...words.map((each) => (each === '{seed}' ? `${seed}` : each))];
    const main = Object.assign(new Module('.'), { filename });
    const load = Object.assign((name) => require(name), { main });
    body.call(main.exports, main.exports, load, main, filename, path.dirname(filename));
}

// ---- What a script leaves behind ----

const globalNames = new Set(Reflect.ownKeys(globalThis));
const valuesOf = (owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, each]) => [name, each.value]);
const watched = [Object, Array, String, Number, BigInt, Map, Set, Function, Promise, RegExp, Date, Buffer, Error]
    .flatMap((type) => [type, type.prototype])
    .concat(Math, JSON, fs, require('readline'), Object.getPrototypeOf(Int32Array.prototype), Int32Array.prototype);
const before = watched.map(valuesOf);

function isSound() {
    return watched.every((owner, i) => {
        const now = valuesOf(owner);
        return now.length === before[i].length && now.every((value, j) => Object.is(value, before[i][j]));
    });
}

// An assignment with no declaration makes a global.
function forgetGlobals() {
    for (const name of Object.keys(globalThis)) if (!globalNames.has(name)) delete globalThis[name];
}

// ---- Batches ----

// Yields for as long as each case runs.
function* serve() {
    while (fs.writeSync(reply, IDLE) && fs.readSync(wake, Buffer.alloc(1))) {
        const [expected, room, seeds, inputEnds, outputEnds] = [EXPECTED, ROOM, SEEDS, INPUT_ENDS, OUTPUT_ENDS].map(word);
        let cursor = word(CURSOR);
        for (let done = 0; done < word(COUNT) && cursor <= room; setWord(DONE, ++done)) {
            for (const fd of files) fs.ftruncateSync(fd, 0);
            for (let i = 0, at = inputEnds + done * inputs; i < inputs; i++, at++) {
                const start = word(at), size = word(at + 1) - start;
                fs.writeSync(files[i], bytesAt(shared, start, size), 0, size, 0);
            }
            setImmediate(startCase, word(seeds + done));
            yield;
            end(process.exitCode ?? 0);
            reopen(0, '/dev/null');
            forgetGlobals();
            setWord(STATUS, exitStatus);
            if (exitStatus !== expected) break;
            for (let i = 0; i < outputs; i++) {
                const fd = files[inputs + i], size = fs.fstatSync(fd).size;
                cursor += fs.writeSync(shared, bytesAt(fd, 0, size), 0, size, cursor);
                setWord(outputEnds + done * outputs + i + 1, cursor);
            }
        }
        if (!isSound()) setWord(UNSOUND, 1);
    }
}

const cases = serve();
process.on('beforeExit', () => cases.next());
