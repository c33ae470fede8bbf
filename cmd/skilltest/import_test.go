package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
)

func TestImport(t *testing.T) { runShopScripts(t, "import") }

// TestCorpusImportsAsValidSpecs goes on from the importer's own test of the corpus: the language must accept what it wrote.
func TestCorpusImportsAsValidSpecs(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/*/*/*/*.json")
	if len(files) == 0 {
		t.Skip("needs the corpus at ../shared/corpus")
	}
	valid := 0
	for _, file := range files {
		if spec := importer.Convert(jsondoc.Read(file), importer.Options{}); !spec.Failed() && !strings.Contains(filepath.ToSlash(file), "/corpus/skills/") {
			if _, err := new(specFlags).load(newToolkit(), []string{file}); err != nil {
				t.Errorf("%s: %v", file, err)
			}
			valid++
		}
	}
	if valid < 36 {
		t.Errorf("only %d files were read", valid)
	}
}

// runShopScripts gives scripts a running pet shop at $SHOP, which logs to $WORK/requests. They can start another as pet-shop.
func runShopScripts(t *testing.T, area string) {
	requireTool(t, "a POSIX shell", os.PathSeparator == '/')
	runScripts(t, area, func(env *testscript.Env) error {
		server := httptest.NewServer(petShop(filepath.Join(env.WorkDir, "requests")))
		env.Defer(server.Close)
		env.Setenv("SHOP", server.URL)
		env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
		return nil
	}, shopCommands())
}

func servePetShop() {
	fmt.Fprintln(appendTo("starts"), "started with", os.Getenv("GREETING"))
	panic(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), petShop("requests")))
}

func appendTo(path string) *os.File {
	file, _ := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	return file
}

func petShop(logPath string) http.Handler {
	var mu sync.Mutex
	pets, last := map[string]map[string]any{}, 40
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		log := appendTo(logPath)
		fmt.Fprintln(log, r.Method, r.RequestURI, string(body))
		log.Close()
		reply := func(status int, value any) {
			w.Header().Set("Content-Type", "application/json; charset=utf-8")
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(value)
		}
		var sent map[string]any
		_ = json.Unmarshal(body, &sent)
		id, isPet := strings.CutPrefix(r.URL.Path, "/pets/")
		switch route := r.Method + " " + r.URL.Path; {
		case r.URL.Path == "/echo":
			reply(200, map[string]any{"method": r.Method, "body": sent, "raw": string(body), "query": r.URL.RawQuery, "auth": r.Header.Get("Authorization")})
		case route == "POST /login":
			http.SetCookie(w, &http.Cookie{Name: "user", Value: "a"})
			last++
			reply(200, map[string]any{"data": map[string]any{"access-token": "tok-" + strconv.Itoa(last) + "-abcdef"}})
		case route == "GET /me" && r.Header.Get("Authorization")+r.Header.Get("Cookie") == "":
			reply(401, "who?")
		case route == "GET /me":
			reply(200, map[string]any{"name": "a"})
		case route == "POST /pets" && sent["name"] != nil:
			last++
			sent["id"], pets[strconv.Itoa(last)] = last, sent
			reply(201, sent)
		case route == "GET /pets":
			reply(200, map[string]any{"list": []any{map[string]any{"id": 1}}, "total": "1"})
		case isPet && pets[id] != nil && r.Method == "DELETE":
			delete(pets, id)
			w.WriteHeader(204)
		case isPet && pets[id] != nil:
			reply(200, pets[id])
		case route == "POST /orders" && sent["sku"] == "A-1":
			reply(201, map[string]any{"orderId": "o/1"})
		case route == "POST /orders", route == "POST /pets":
			reply(422, "refused")
		case route == "POST /adoptions":
			reply(404, "there is no pet of that name")
		case route == "GET /plain":
			fmt.Fprint(w, `{"ok": true}`)
		case route == "GET /crash":
			reply(500, "oops")
		default:
			reply(404, "not found")
		}
	})
}

// shopCommands are `replace`, and `ended` with no need for a pattern.
func shopCommands() scriptCommands {
	ended := func(ts *testscript.TestScript, neg bool, args []string) { endedCommand(ts, neg, append(args, "")) }
	return scriptCommands{"ended": ended, "replace": replaceCommand}
}
