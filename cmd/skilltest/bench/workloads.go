package main

import "fmt"

// workload is a job that skilltest, the floor and some peers each do.
type workload struct {
	name, about string
	size        int
	fixed       bool // -scale leaves the size alone
	skilltest   generator
	floor       generator
	peers       map[string]generator
}

func workloads() []workload {
	chain := floor("chain", 2, 16)
	return []workload{
		{"W1", "one request", 1, true, oneRequest, floor("read", 1, 1), map[string]generator{"newman": newmanReads("/orders")}},
		{"W2", "files, each POST, save, GET", 1000, false, chainFiles, chain, map[string]generator{"newman": newmanChains}},
		{"W2t", "the same with for_each", 1000, false, chainTable, chain, map[string]generator{"newman": newmanTable}},
		{"W3", "cases on a 50 ms endpoint, --parallel 200", 200, false, slowCases, floor("slow", 1, 200), map[string]generator{"newman": newmanReads("/slow")}},
		{"W4", "items in one reply (10 MB at full size), 20 checks", 50_000, false, largeReply, floorLarge, map[string]generator{"newman": newmanLarge}},
		{"W5", "agent cases on a host that echoes", 1000, false, agentCases, floor("echo", 0, agentsAtOnce), map[string]generator{"promptfoo": promptfooCases}},
		{"W6", "ten times W2", 10_000, false, chainFiles, chain, nil},
		{"W6t", "ten times W2t", 10_000, false, chainTable, chain, nil},
		{"W6m", "for_each rows of two cases, for memory", 100_000, false, chainTable, chain, nil},
	}
}

// agentsAtOnce is promptfoo's default, given to all three.
const agentsAtOnce = 4

func floor(job string, requestsEach, parallel int) generator {
	return func(in *input) command {
		return command{argv: append(floorFlags(in), fmt.Sprint("-n=", in.n), fmt.Sprint("-parallel=", parallel), job), requests: requestsEach * in.n}
	}
}

func floorLarge(in *input) command {
	return command{argv: append(floorFlags(in), fmt.Sprint("-items=", in.n), "large"), requests: 1}
}

func floorFlags(in *input) []string {
	return []string{"floor", "-url=" + in.server.plain.URL, fmt.Sprint("-flip=", in.flip)}
}

// readCase is a case that gets order i. more holds further attributes.
func readCase(i int, path string, qty int, more string) string {
	return fmt.Sprintf(`case "read_%[1]d" {
%[4]s  http { url = "%[2]s/o-A-%[1]d" }
  expect {
    status = 200
    json   = { sku = "A-%[1]d", qty = %[3]d }
  }
}

`, i, path, qty, more)
}

func oneRequest(in *input) command {
	in.write("order.hcl", readCase(0, in.server.plain.URL+"/orders", in.qty(0), ""))
	return command{argv: skilltest("run"), requests: 1}
}

// chainSuite takes HCL expressions for the article and the quantity.
func chainSuite(forEach, sku string, qty any) string {
	return fmt.Sprintf(`suite "order" {
%[1]s  case "create" {
    http {
      method = "POST"
      url    = "/orders"
      json   = { sku = %[2]s, qty = 2 }
    }
    expect {
      status = 201
      json   = { sku = %[2]s, qty = 2 }
    }
    save_as = { id = "$.id" }
  }

  case "read" {
    http { url = "/orders/${saved.id}" }
    expect {
      status = 200
      json   = { sku = %[2]s, qty = %[3]v }
    }
  }
}
`, forEach, sku, qty)
}

func chainFiles(in *input) command {
	in.writeDefaults("")
	for i := range in.n {
		in.write(fmt.Sprintf("tests/order_%d.hcl", i), chainSuite("", fmt.Sprintf(`"A-%d"`, i), in.qty(i)))
	}
	return command{argv: skilltest("run"), requests: 2 * in.n}
}

func writeOrdersTable(in *input) {
	in.write("orders.csv", "sku,qty\n"+in.each(func(i int) string { return fmt.Sprintf("A-%d,%d\n", i, in.qty(i)) }))
}

func chainTable(in *input) command {
	in.writeDefaults("")
	writeOrdersTable(in)
	in.write("orders.hcl", chainSuite("  for_each = csvdecode(file(\"orders.csv\"))\n\n", "each.value.sku", "tonumber(each.value.qty)"))
	return command{argv: skilltest("run"), requests: 2 * in.n}
}

func slowCases(in *input) command {
	in.writeDefaults("")
	in.write("slow.hcl", in.each(func(i int) string { return readCase(i, "/slow", in.qty(i), "") }))
	return command{argv: skilltest("run", "--parallel", "200"), requests: in.n}
}

// largeChecks joins a piece of text for each of ten items, spread to the end of the list.
func largeChecks(in *input, piece func(i, qty int) string) (text string) {
	for step := 1; step <= 10; step++ {
		i := (in.n - 1) * step / 10
		text += piece(i, in.qty(i))
	}
	return text
}

func largeReply(in *input) command {
	checks := largeChecks(in, func(i, qty int) string {
		return fmt.Sprintf("      \"json.items[%[1]d].sku == 'A-%[1]d'\",\n      \"json.items[%[1]d].qty == %[2]d\",\n", i, qty)
	})
	in.write("items.hcl", fmt.Sprintf(`case "items" {
  http { url = "%s/items/%d" }
  expect {
    status = 200
    assert = [
%s    ]
  }
}
`, in.server.plain.URL, in.n, checks))
	return command{argv: skilltest("run"), requests: 1}
}

func echoHost() string {
	return fmt.Sprintf(`host "echo" {
  kind     = "command"
  command  = ["cat"]
  parallel = %d
  default  = true
}
`, agentsAtOnce)
}

func agentCase(i, qty int) string {
	return fmt.Sprintf(`case "order_%[1]d" {
  trials = 1
  agent { prompt = "Order 2 of A-%[1]d" }
  expect {
    contains     = ["Order %[2]d"]
    not_contains = ["sorry"]
  }
}

`, i, qty)
}

func agentCases(in *input) command {
	in.write("skilltest.hcl", echoHost())
	in.write(in.writeSkill(0)+"/tests/agent.hcl", in.each(func(i int) string { return agentCase(i, in.qty(i)) }))
	return command{argv: skilltest("run")}
}
