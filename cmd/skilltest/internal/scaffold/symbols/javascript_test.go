package symbols

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// outline writes each symbol as `access = name(argument: type, optional?): returned`.
func outline(module Module) string {
	if module.Fault != nil {
		return module.Fault.At("file")
	}
	var lines []string
	for _, s := range module.Symbols {
		var arguments []string
		for _, a := range s.Arguments {
			text := a.Name
			if a.Optional {
				text += "?"
			}
			arguments = append(arguments, strings.TrimSuffix(text+": "+string(a.Type), ": "))
		}
		line := fmt.Sprintf("%s = %s(%s): %s", strings.Join(s.Access, "."), s.QualifiedName, strings.Join(arguments, ", "), s.ReturnType)
		lines = append(lines, strings.TrimSpace(strings.TrimSuffix(line, ": ")))
	}
	return strings.Join(lines, "; ")
}

var javaScriptCases = []struct{ file, source, want string }{
	// ES modules
	{"m.js", `export function a(x, y = 1) { function nested() {} } function local() {}`, "a = a(x, y?)"},
	{"m.js", `const a = x => x, n = 1; export { a as b, a, n }`, "b = b(x)"},
	{"m.js", `export default function () {}`, "default = m()"},
	{"price-list.js", `export default async (...rows) => {}`, "default = price_list(rows?)"},
	{"m.js", `export default a; export function a() {}`, "a = a()"},
	{"m.js", `export default class A { m() {} static s() {} #p() {} _q() {} [k]() {} }`, "default.m = A.m(); default.s = A.s()"},
	{"m.js", `export default { a() {}, b: { c: () => {} } }`, "default.a = a(); default.b.c = b.c()"},
	{"m.js", `export const A = class { get x() {} set x(v) {} f = () => {} }`, "A.x = A.x(); A.f = A.f()"},
	{"m.js", `export { a } from "./a"; export * from "./b"; function local() {}`, ""},
	{"m.js", `const make = () => ({ inner() {} }); export const made = make()`, ""},
	{"m.js", `export function f() {} export class A { m() {} } f.A = A`, "f = f(); A.m = A.m()"},
	{"m.jsx", `export const View = ({ a, b }, c = <i>it's</i>) => <p>{a}</p>`, "View = View({ a, b }, c?)"},
	{"m.js", "// export function a() {}\nexport const s = `export function b() {}`, r = /export function c/", ""},
	// CommonJS
	{"m.js", `module.exports = { a, b: function (x) {}, "not-a-name"() {} }; function a() {}`, "b = b(x); a = a()"},
	{"m.js", `exports.a = () => {}; module.exports["b"] = exports.c = function () {}`, "a = a(); c = c()"},
	{"m.js", `module.exports = function main() {}; module.exports.extra = () => {}`, "= main(); extra = extra()"},
	{"m.js", `module.exports = class A { m() {} }`, "m = A.m()"},
	{"m.js", `class A { m() {} } module.exports = new A()`, "m = A.m()"},
	{"m.js", `function A() {} A.prototype.m = function () {}; A.s = () => {}; exports.A = A`, "A.m = A.m(); A.s = A.s()"},
	{"m.js", `var app = exports = module.exports = {}; app.use = function () {}`, "use = use()"},
	{"m.js", `Object.assign(exports, Object.freeze({ a() {} }))`, "a = a()"},
	{"m.js", `function a() {} if (typeof module !== "undefined") module.exports = { a }`, "a = a()"},
	{"m.js", `(function (root, make) { module.exports = make() })(this, function () { return { a() {} } })`, "a = a()"},
	{"m.js", `exports.self = exports; exports.a = () => {}`, "a = a()"},
	{"m.js", "#!/usr/bin/env node\nfunction script() {}", "script = script()"},
	{"m.js", "/** @param {{a: number}} o it\n * @param {string} [s]\n * @returns {boolean} */\nexport async function f(o, s) {}", "f = f(o: {a: number}, s?: string): boolean"},
	// TypeScript
	{"m.ts", `export function f(a: string): string; export function f(a: number): number; export function f(a: any): any {}`, "f = f(a: any): any"},
	{"m.ts", `export const f = async <T extends { a: () => void }>(x: T, m: Map<string, T> = new Map<string, T>()): Promise<T> => x`, "f = f(x: T, m?: Map<string, T>): Promise<T>"},
	{"m.ts", `export function f(this: Window, cb?: (a: 1, b: ")") => void, r = /[)]\)/): { a: 1 } {}`, `f = f(cb?: (a: 1, b: ")") => void, r?): { a: 1 }`},
	{"m.ts", "export function f(\n  a /* x, y */ : // (\n    | 'a'\n    | 'b',\n): a is 'a' {}", "f = f(a: 'a' | 'b'): a is 'a'"},
	{"m.ts", `export const f = (): (() => void) => () => {}`, "f = f(): (() => void)"},
	{"m.ts", `export abstract class A { constructor(private x: 1) {} abstract a(): void; protected b() {} private static c() {} public d?(): void; e(): void {} }`, "A.e = A.e(): void"},
	{"m.ts", `@Service() export class A { @Get("/") list(@Query() q: string): string[] {} }`, "A.list = A.list(q: string): string[]"},
	{"m.ts", `export namespace N { export function f(a: 1) {} function g() {} }`, "N.f = N.f(a: 1)"},
	{"m.ts", `export interface I { m(): void } export enum E { A } export declare function d(): void`, ""},
	{"m.ts", `function f(a: 1) {} export = f`, "= f(a: 1)"},
	{"m.ts", `export class A { m() {} static m(a: 1) {} }`, "A.m = A.m(); A.m = A.m#2(a: 1)"},
	{"m.tsx", `export const V = <T,>(p: { v: T }): JSX.Element => <b />`, "V = V(p: { v: T }): JSX.Element"},
	{"m.ts", `export function 价格(数量: number) {}`, "价格 = 价格(数量: number)"},
	// Faults
	{"m.js", "\nexport function f(a: number) {}", `file:2: syntax error: Expected ")" but found ":"`},
}

func TestJavaScript(t *testing.T) {
	for _, c := range javaScriptCases {
		for _, source := range []string{c.source, strings.ReplaceAll(c.source, "\n", "\r\n")} {
			got := outline(parseJavaScript(c.file, source, false))
			if !sameParts(got, c.want) {
				t.Errorf("%.200s\n got %s\nwant %s", source, got, c.want)
			}
		}
	}
}

// sameParts ignores order, which is only defined between lines.
func sameParts(a, b string) bool {
	return slices.Equal(slices.Sorted(strings.SplitSeq(a, "; ")), slices.Sorted(strings.SplitSeq(b, "; ")))
}

func FuzzJavaScript(f *testing.F) {
	for _, c := range javaScriptCases {
		f.Add(c.source, strings.Contains(c.file, ".ts"))
	}
	f.Fuzz(func(t *testing.T, source string, typed bool) {
		name := "m.js"
		if typed {
			name = "m.ts"
		}
		seen := map[string]bool{}
		for _, s := range parseJavaScript(name, source, true).Symbols {
			if seen[s.QualifiedName] || s.Line < 1 || !IsIdentifier(s.Name) {
				t.Errorf("bad or repeated symbol %+v", s)
			}
			seen[s.QualifiedName] = true
		}
	})
}
