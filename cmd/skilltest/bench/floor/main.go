// Command floor does a workload's requests and checks with nothing but net/http
// and encoding/json. Its time is the least that a runner in Go could take.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
)

func main() {
	url := flag.String("url", "", "the server")
	n := flag.Int("n", 1, "how many times to do the job")
	parallel := flag.Int("parallel", 16, "how many jobs run at once")
	items := flag.Int("items", 0, "the length of the large reply")
	flip := flag.Bool("flip", false, "make the last job expect something false")
	flag.Parse()
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, *parallel
	c := client{&http.Client{Transport: transport}, *url, *items}
	job := map[string]func(i, qty int){"read": c.read, "chain": c.chain, "slow": c.slow, "large": c.large, "echo": echo}[flag.Arg(0)]
	if job == nil {
		log.Fatal("usage: floor [FLAGS] read|chain|slow|large|echo")
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(*parallel, *n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < *n; i = int(next.Add(1)) - 1 {
				if *flip && i == *n-1 {
					job(i, 3)
				} else {
					job(i, 2)
				}
			}
		})
	}
	workers.Wait()
}

type client struct {
	http  *http.Client
	url   string
	items int
}

func expect(got, want any) {
	if got != want {
		log.Fatalf("got %v, want %v", got, want)
	}
}

func (c client) fetch(method, path string, body io.Reader, status int) (reply map[string]any) {
	request, err := http.NewRequest(method, c.url+path, body)
	expect(err, nil)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.http.Do(request)
	expect(err, nil)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	expect(err, nil)
	expect(response.StatusCode, status)
	expect(json.Unmarshal(data, &reply), nil)
	return reply
}

func expectOrder(order map[string]any, i, qty int) {
	expect(order["sku"], fmt.Sprint("A-", i))
	expect(order["qty"], float64(qty))
}

func (c client) read(i, qty int) {
	expectOrder(c.fetch("GET", fmt.Sprint("/orders/o-A-", i), nil, 200), i, qty)
}

func (c client) slow(i, qty int) {
	expectOrder(c.fetch("GET", fmt.Sprint("/slow/o-A-", i), nil, 200), i, qty)
}

func (c client) chain(i, qty int) {
	created := c.fetch("POST", "/orders", strings.NewReader(fmt.Sprintf(`{"sku":"A-%d","qty":2}`, i)), 201)
	expectOrder(created, i, 2)
	expectOrder(c.fetch("GET", fmt.Sprint("/orders/", created["id"]), nil, 200), i, qty)
}

func (c client) large(_, qty int) {
	items, _ := c.fetch("GET", fmt.Sprint("/items/", c.items), nil, 200)["items"].([]any)
	expect(len(items), c.items)
	for step := 1; step <= 10; step++ {
		i := (c.items - 1) * step / 10
		item, _ := items[i].(map[string]any)
		expectOrder(item, i, qty)
	}
}

func echo(i, qty int) {
	cmd := exec.Command("cat")
	cmd.Stdin = strings.NewReader(fmt.Sprintf("Order 2 of A-%d", i))
	answer, err := cmd.Output()
	expect(err, nil)
	expect(strings.Contains(string(answer), fmt.Sprint("Order ", qty)), true)
	expect(strings.Contains(string(answer), "sorry"), false)
}
