//go:build unix

package service

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"skilltest/runtime/proc"
)

func TestMain(m *testing.M) {
	proc.RunReaperIfAsked()
	if host := os.Getenv("SERVE_ON"); host != "" {
		http.HandleFunc("/ok", func(http.ResponseWriter, *http.Request) {})
		http.HandleFunc("/die", func(http.ResponseWriter, *http.Request) { fmt.Println("last words"); os.Exit(9) })
		panic(http.ListenAndServe(net.JoinHostPort(host, os.Getenv("PORT")), nil))
	}
	os.Exit(m.Run())
}

func server(host, ready string) Config {
	return Config{Name: "api", Argv: os.Args[:1], Env: map[string]string{"SERVE_ON": host}, Ready: ready}
}

func listen(t *testing.T, host string) net.Listener {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		t.Skipf("this machine has no %s", host)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func start(t *testing.T, config Config) (*Service, error) {
	runner := new(proc.Runner)
	t.Cleanup(func() { runner.Close() })
	return Start(t.Context(), runner, config)
}

func TestEitherLoopback(t *testing.T) {
	for _, host := range loopbacks() {
		t.Run(host, func(t *testing.T) {
			taken := server(host, "")
			taken.Port = listen(t, host).Addr().(*net.TCPAddr).Port
			if _, err := start(t, taken); err == nil || !strings.Contains(err.Error(), "already taken") {
				t.Error(err)
			}
			s, err := start(t, server(host, "/ok"))
			if err != nil || s.Err() != nil || !strings.Contains(s.URL(), host) {
				t.Fatal(err)
			}
			if s.Stop(); checkFree(s.Port()) != nil {
				t.Error("the port is still open")
			}
		})
	}
}

func TestDeathShowsTheLog(t *testing.T) {
	s, err := start(t, server("127.0.0.1", ""))
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := http.Get(s.URL() + "/die"); err == nil {
		reply.Body.Close()
	}
	<-s.Done()
	if failure, _ := errors.AsType[*Failure](s.Err()); *failure != (Failure{`service "api" died (exit code 9)`, "last words\n"}) {
		t.Error(failure)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for want, config := range map[string]Config{
		"stay in the foreground":       {Shell: "sleep 60 &"},
		"ready (exit code 3)":          {Shell: "exit 3"},
		"nothing listens":              {Shell: "sleep 60", Timeout: 50 * time.Millisecond},
		"setup (exit code 1): false":   {Shell: "sleep 60", Setup: []string{"true", "false"}},
		"finish its setup within 50ms": {Shell: "true", Setup: []string{"sleep 60"}, Timeout: 50 * time.Millisecond},
		"which is not a folder":        {Shell: "true", Dir: "none"},
		"not on PATH":                  {Argv: []string{"no-such-server"}},
	} {
		_, err := start(t, config)
		if failure, ok := errors.AsType[*Failure](err); !ok || !strings.Contains(failure.Reason, want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestFreePortNeverRepeats(t *testing.T) {
	seen := map[int]bool{}
	for range 500 {
		port, err := FreePort()
		if err != nil || seen[port] {
			t.Fatal(port, err)
		}
		seen[port] = true
	}
}
