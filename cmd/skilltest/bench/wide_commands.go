package main

import (
	"crypto/rand"
	"fmt"
	"strings"
)

const (
	casesPerSkill      = 20
	functionsPerModule = 20
	shards             = 4
	assetBytes         = 100_000
)

func onSpecs(args ...string) generator {
	return func(in *input) command {
		chainFiles(in)
		return command{argv: skilltest(args...)}
	}
}

func importPlan(in *input) command {
	var tests []object
	for i := range in.n {
		tests = append(tests, object{
			"id": fmt.Sprint("read-", i), "name": fmt.Sprint("reads order ", i),
			"request":  object{"method": "GET", "path": fmt.Sprint("/orders/o-A-", i)},
			"expected": object{"status": 200, "bodyMatch": object{"qty": 2}},
		})
	}
	in.writeJSON(".plan/test-cases.json", object{
		"serviceConfig": object{"appPath": ".", "startCommand": "npm start", "port": 3000},
		"testSuites":    []object{{"id": "orders", "name": "Orders", "tests": tests}},
	})
	return command{argv: skilltest("import", ".plan/test-cases.json"), shows: fmt.Sprint("/orders/o-A-", in.n-1)}
}

func auditSkills(in *input) command {
	for i := range in.n {
		in.writeSkill(i)
	}
	return command{argv: skilltest("audit", "skills")}
}

func scaffoldSources(extension, function string) generator {
	return func(in *input) command {
		var source strings.Builder
		for i := range functionsPerModule {
			fmt.Fprintf(&source, function, i)
		}
		for i := range in.n {
			in.write(fmt.Sprintf("src/prices_%d.%s", i, extension), source.String())
		}
		return command{argv: skilltest("scaffold", "src", "--out", "out", "--no-verify"), reset: "out", shows: "created"}
	}
}

func mergeShards(in *input) command {
	oneFile(in)
	merge := command{argv: skilltest("merge")}
	for shard := 1; shard <= shards; shard++ {
		file := fmt.Sprintf("shard%d.json", shard)
		merge.prepare = append(merge.prepare, skilltest("run", "--no-gate", fmt.Sprintf("--shard=%d/%d", shard, shards), "--report", "json="+file))
		merge.argv = append(merge.argv, file)
	}
	return merge
}

// onResult runs a command on the stored result of a run that meets its gate, with some failures to show.
func onResult(args ...string) generator {
	return func(in *input) command {
		in.writeDefaults("\ngate { green = 0.8 }\n")
		in.write("orders.hcl", readCases(in, func(i int) int { return 2 + i%10/9 }))
		return command{argv: skilltest(args...), prepare: [][]string{skilltest("run", "--report", "json=result.json")}}
	}
}

func oneSkillChanged(in *input) command {
	in.writeDefaults("")
	for i := range in.n {
		in.write(in.writeSkill(i)+"/tests/api.hcl", chainSuite("", fmt.Sprintf(`"A-%d"`, i), 2))
	}
	in.write("skills/orders-0/notes.md", "Not committed yet.\n")
	return command{argv: skilltest("run", "--changed", "HEAD"), requests: 2, prepare: [][]string{
		{"git", "init", "--quiet"},
		{"git", "add", "--", ".", ":!skills/orders-0/notes.md"},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--message", "Add the skills"},
	}}
}

func writeAgentSkills(in *input, skills int) {
	in.write("skilltest.hcl", echoHost())
	for i := range skills {
		var cases strings.Builder
		for n := range casesPerSkill {
			cases.WriteString(agentCase(n, 2))
		}
		in.write(in.writeSkill(i)+"/tests/agent.hcl", cases.String())
	}
}

func cachedRun(in *input) command {
	writeAgentSkills(in, in.n)
	return command{argv: skilltest("run"), prepare: [][]string{skilltest("run")}, keepState: true, shows: "cached"}
}

func replayedRun(in *input) command {
	writeAgentSkills(in, in.n)
	return command{argv: skilltest("run", "--replay"), prepare: [][]string{skilltest("run", "--record")}}
}

func largeSkill(in *input) command {
	writeAgentSkills(in, 1)
	asset := make([]byte, assetBytes)
	for i := range in.n {
		_, _ = rand.Read(asset) // it never fails
		in.write(fmt.Sprintf("skills/orders-0/assets/photo_%d.jpg", i), string(asset))
	}
	return command{argv: skilltest("run")}
}
