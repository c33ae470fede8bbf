package main

import (
	"fmt"
	"strings"
)

type object = map[string]any

// newmanItem is one request of a Postman collection, with the lines of its test script.
func newmanItem(in *input, method, path, body string, status int, checks string) object {
	request := object{"method": method, "url": in.server.plain.URL + path}
	if body != "" {
		request["header"] = []object{{"key": "Content-Type", "value": "application/json"}}
		request["body"] = object{"mode": "raw", "raw": body}
	}
	script := fmt.Sprintf("const reply = pm.response.json();\npm.test('reply', () => {\npm.response.to.have.status(%d);\n%s});", status, checks)
	return object{
		"name": method + " " + path, "request": request,
		"event": []object{{"listen": "test", "script": object{"exec": strings.Split(script, "\n")}}},
	}
}

// newmanChecks takes JavaScript expressions.
func newmanChecks(order, sku string, qty any) string {
	return fmt.Sprintf("pm.expect(%[1]s.sku).to.equal(%[2]s);\npm.expect(%[1]s.qty).to.equal(%[3]v);\n", order, sku, qty)
}

func quotedSKU(i int) string { return fmt.Sprintf("'A-%d'", i) }

func newman(in *input, items []object, requests int, flags ...string) command {
	info := object{"name": "orders", "schema": "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"}
	in.writeJSON("collection.json", object{"info": info, "item": items})
	return command{argv: append([]string{"newman", "run", "collection.json"}, flags...), requests: requests}
}

func newmanReads(path string) generator {
	return func(in *input) command {
		var items []object
		for i := range in.n {
			items = append(items, newmanItem(in, "GET", fmt.Sprintf("%s/o-A-%d", path, i), "", 200, newmanChecks("reply", quotedSKU(i), in.qty(i))))
		}
		return newman(in, items, in.n)
	}
}

func newmanChain(in *input, skuText, sku string, qty any) []object {
	const save = "pm.collectionVariables.set('id', reply.id);\n"
	return []object{
		newmanItem(in, "POST", "/orders", fmt.Sprintf(`{"sku":%q,"qty":2}`, skuText), 201, save+newmanChecks("reply", sku, 2)),
		newmanItem(in, "GET", "/orders/{{id}}", "", 200, newmanChecks("reply", sku, qty)),
	}
}

func newmanChains(in *input) command {
	var items []object
	for i := range in.n {
		items = append(items, newmanChain(in, fmt.Sprint("A-", i), quotedSKU(i), in.qty(i))...)
	}
	return newman(in, items, 2*in.n)
}

func newmanTable(in *input) command {
	writeOrdersTable(in)
	items := newmanChain(in, "{{sku}}", "pm.iterationData.get('sku')", "pm.iterationData.get('qty')")
	return newman(in, items, 2*in.n, "--iteration-data", "orders.csv")
}

func newmanLarge(in *input) command {
	checks := largeChecks(in, func(i, qty int) string { return newmanChecks(fmt.Sprintf("reply.items[%d]", i), quotedSKU(i), qty) })
	return newman(in, []object{newmanItem(in, "GET", fmt.Sprint("/items/", in.n), "", 200, checks)}, 1)
}

// promptfooCases runs offline, because promptfoo tries to report usage even when told not to.
func promptfooCases(in *input) command {
	var tests []object
	for i := range in.n {
		tests = append(tests, object{
			"vars":   object{"sku": fmt.Sprint("A-", i)},
			"assert": []object{{"type": "contains", "value": fmt.Sprint("Order ", in.qty(i))}, {"type": "not-contains", "value": "sorry"}},
		})
	}
	in.write("echo.sh", "echo \"$1\"\n") // promptfoo gives the prompt as an argument
	in.writeJSON("promptfooconfig.json", object{"prompts": []string{"Order 2 of {{sku}}"}, "providers": []string{"exec: sh echo.sh"}, "tests": tests})
	argv := []string{"promptfoo", "eval", "--no-cache", "--no-write", "--no-table", "--no-progress-bar", "--max-concurrency", fmt.Sprint(agentsAtOnce)}
	return command{argv: argv, offline: true}
}
