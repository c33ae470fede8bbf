package main

import "fmt"

// shape is a job for skilltest alone, timed at a size and at ten times that.
type shape struct {
	name, about string
	size        int
	generate    generator
}

func shapes() []shape {
	return []shape{
		{"validate", "files", 1000, onSpecs("validate")},
		{"list", "files", 1000, onSpecs("list")},
		{"graph", "files", 1000, onSpecs("graph")},
		{"fmt", "files", 1000, onSpecs("fmt", "--check")},
		{"import", "tests in a test-cases.json", 1000, importPlan},
		{"audit", "skills", 100, auditSkills},
		{"scaffold-python", "modules of 20 functions", 50, scaffoldSources("py", "def price_%d(amount: int, rate: float = 0.2) -> float:\n    return amount * rate\n\n\n")},
		{"scaffold-typescript", "modules of 20 functions", 50, scaffoldSources("ts", "export function price%d(amount: number, rate = 0.2): number {\n  return amount * rate;\n}\n\n")},
		{"merge", "cases in 4 shards", 2000, mergeShards},
		{"compare", "cases", 2000, onResult("compare", "result.json", "result.json")},
		{"json", "cases, one in ten failing", 2000, onResult("report", "result.json", "--report", "json=copy.json")},
		{"html", "cases, one in ten failing", 2000, onResult("report", "result.json", "--report", "html=report.html")},
		{"junit", "cases, one in ten failing", 2000, onResult("report", "result.json", "--report", "junit=junit.xml")},
		{"markdown", "cases, one in ten failing", 2000, onResult("report", "result.json", "--report", "markdown=summary.md")},
		{"changed", "skills, one of them edited", 100, oneSkillChanged},
		{"cached", "skills of 20 cached agent cases", 23, cachedRun},
		{"replay", "skills of 20 recorded agent cases", 23, replayedRun},
		{"one-file", "cases in one file", 2000, oneFile},
		{"chain", "cases, each needing the one before", 1000, longChain},
		{"fan-in", "cases that one case needs", 500, wideFanIn},
		{"shared", "skills that use one suite", 100, sharedSuite},
		{"failing", "cases, all failing", 2000, allFailing},
		{"secrets", "secrets, each sent and echoed", 500, manySecrets},
		{"tls", "cases over TLS", 1000, overTLS},
		{"assets", "files of 100 kB in a skill with 20 agent cases", 50, largeSkill},
	}
}

func readCases(in *input, qty func(i int) int) string {
	return in.each(func(i int) string { return readCase(i, "/orders", qty(i), "") })
}

func oneFile(in *input) command {
	in.writeDefaults("")
	in.write("orders.hcl", readCases(in, in.qty))
	return command{argv: skilltest("run"), requests: in.n}
}

func longChain(in *input) command {
	in.writeDefaults("")
	in.write("orders.hcl", in.each(func(i int) string {
		if i == 0 {
			return readCase(i, "/orders", 2, "")
		}
		return readCase(i, "/orders", 2, fmt.Sprintf("  depends_on = [case.read_%d]\n", i-1))
	}))
	return command{argv: skilltest("run"), requests: in.n}
}

func wideFanIn(in *input) command {
	in.writeDefaults("")
	all := in.each(func(i int) string { return fmt.Sprintf("    case.read_%d,\n", i) })
	in.write("orders.hcl", readCases(in, in.qty)+readCase(in.n, "/orders", 2, "  depends_on = [\n"+all+"  ]\n"))
	return command{argv: skilltest("run"), requests: in.n + 1}
}

func sharedSuite(in *input) command {
	in.writeDefaults(`
use "basics" {
  source     = "shared/basics.hcl"
  each_skill = true
}
`)
	in.write("shared/basics.hcl", `shared "basics" {
case "described" {
  expect { assert = ["skill.description contains 'Use when'"] }
}

`+readCase(0, "/orders", 2, "")+"}\n")
	for i := range in.n {
		in.writeSkill(i)
	}
	return command{argv: skilltest("run"), requests: in.n}
}

func allFailing(in *input) command {
	in.writeDefaults("")
	in.write("orders.hcl", readCases(in, func(int) int { return 3 }))
	return command{argv: skilltest("run"), requests: in.n, exit: 1}
}

// manySecrets fails every case, so that each reply is shown, and must be masked.
func manySecrets(in *input) command {
	in.writeDefaults("")
	in.write("orders.hcl", in.each(func(i int) string {
		return fmt.Sprintf(`case "read_%[1]d" {
  http {
    url     = "/orders/o-A-%[1]d"
    headers = { Authorization = "Bearer sk-%08[2]x-made-up-%[1]d" }
  }
  expect { status = 401 }
}

`, i, uint32(i)*2654435761)
	}))
	return command{argv: skilltest("run", "--report", "json=result.json"), requests: in.n, exit: 1}
}

func overTLS(in *input) command {
	in.write("ca.pem", in.server.certificate())
	in.write("orders.hcl", fmt.Sprintf("defaults {\n  http {\n    base_url = %q\n    tls { ca = \"ca.pem\" }\n  }\n}\n\n", in.server.secure.URL)+readCases(in, in.qty))
	return command{argv: skilltest("run"), requests: in.n}
}
