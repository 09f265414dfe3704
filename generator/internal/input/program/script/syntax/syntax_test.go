package syntax

import (
	"slices"
	"strings"
	"testing"
)

// finds reports whether a tree has the member mark. What it lacks cannot be judged.
func finds(n *Node) bool {
	return n != nil && (n.Kind == Member && n.Text == "mark" || finds(n.X) || finds(n.Y) || finds(n.Type) || slices.ContainsFunc(n.List, finds))
}

// Each line is parsed by itself, with ⏎ for a line break.
func checkForms(t *testing.T, parse func(string) (*File, error), forms string) {
	t.Helper()
	for form := range strings.Lines(strings.TrimSpace(forms)) {
		file, err := parse(strings.ReplaceAll(form, "⏎", "\n"))
		if err != nil {
			t.Errorf("%v, in %s", err, form)
		} else if !slices.ContainsFunc(file.Body, finds) {
			t.Errorf("the tree lacks a.mark, in %s", form)
		}
	}
}

func TestTypeScript(t *testing.T) {
	checkForms(t, TypeScript, `
x = y! / a.mark / 2
x = /[/'"]/gi.test(a.mark)
x = b < c && d > (a.mark)
x = f<A<B>, C>(a.mark)
x = new Map<string, a.mark[]>
x = <a.mark>y
x = y as unknown as a.mark
x = c ? (b) : d => a.mark
x = c ?.5 : a.mark
x = async <T,>(y: T): Promise<T> => a.mark
x = b?.[0]?.(a.mark)
x >>>= b ** -a.mark
x ??= a.mark
x⏎++y⏎a.mark
x = { get, set: 1, async *[a.mark]() {}, get y() { return } }
const [, { y = a.mark }, ...z] = w
for (let i = 0, n = a.mark; i < n; i++) ;
for await (const y of a.mark) continue
for (y in a.mark) {}
outer: do { break outer } while (a.mark)
if (b) c; else if (d) e; else a.mark
switch (b) { case (1): c; default: a.mark }
try {} catch { } finally { a.mark }
function* f(this: B, ...y: a.mark[]): asserts y is C { yield* y }
function f(y: a.mark): void⏎function f(y) {}
@sealed export default abstract class C<T extends a.mark = B> extends D<T> implements E, F {}
class C { static #y = 1; static { a.mark }; [k: string]: any; @d() z!: B; abstract f(): void }
class C { constructor(@inject private readonly y?: a.mark) {} }
type T<K> = K extends (infer U extends string)[] ? keyof U : new (y: a.mark) => void
type T = { -readonly [K in keyof U as Exclude<K, 1>]+?: a.mark }
type T = | [first: 1, second?: -1, ...a.mark[]] | typeof import("m")
interface I extends J<K>, L { (y: 1): void; new (): I; f?<T>(): a.mark }
declare global { namespace b.c { const y: a.mark } }
export const enum E { A = 1 << 1, "b" = a.mark }
export type { B as default } from "m"; export * as n from "m"; export = a.mark
import j from "j" with { type: "json" }; import type, { type K } from "m"; a.mark
type = module.exports; a.mark
`+"x = tag`a${`b${a.mark}`}`\ntype T = `a${a.mark}`")
}

func TestJSX(t *testing.T) {
	checkForms(t, JSX, `
x = <>it's {a.mark}</>
x = <B.C<D> y="}" {...a.mark} />
x = c ? <b /* it's */ /> : <i>{d && <u>{a.mark}</u>}</i>
x = b << c < d || a.mark
x = <T extends B>(y: T) => a.mark
export default <b>{a.mark}</b>
`)
}

func TestPython(t *testing.T) {
	checkForms(t, Python, `
x = y = not b in c is not a.mark
x: int; x //= a.mark
x = b if c else lambda y=1, *z, **w: a.mark
x = b[1:, ::a.mark]
x = rb"\"" 'b' F'{y=} {z:#x} {w:{a.mark}} \N{BULLET}'
x = {**b, "c": {*d}, (1,): [y async for z in w if z for y in a.mark]}
f(y for y in a.mark)
first, *rest = (y := a.mark), .5
@d(1)⏎async def f[T](b, /, c: int = 1, *, d: "a.mark") -> None: ...
def f():⏎  global x⏎  x = yield from a.mark
class C(B, metaclass=a.mark): pass
class C:⏎  @y.setter⏎  def y(self, v): a.mark
with (b as c, d): a.mark
with b(1) as (c, d), a.mark: pass
try: pass⏎except* (B, C) as e: raise D from a.mark⏎finally: pass
while b: break⏎else: del c[0], a.mark
match b:⏎  case [1, *_] if c: pass⏎  case {"k": a.mark}: pass
match = case = a.mark
type T = a.mark
assert b, \⏎  a.mark
`)
}
