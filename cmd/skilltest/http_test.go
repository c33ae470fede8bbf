package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"skilltest/runtime/service"
)

func TestHTTP(t *testing.T) { runScripts(t, "http", startWireServers, wireCommands()) }

// startWireServers gives a script the origins $A, $B and, with TLS, $S and $T,
// whose certificate and key are in cert.pem and key.pem. Nothing listens on $CLOSED.
func startWireServers(env *testscript.Env) error {
	var secure *httptest.Server
	for _, name := range []string{"A", "B", "S", "T"} {
		handler := newWireServer()
		server := httptest.NewUnstartedServer(handler)
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				handler.connections.Add(1)
			}
		}
		if name < "S" {
			server.Start()
		} else {
			secure, server.EnableHTTP2, server.TLS = server, true, &tls.Config{ClientAuth: tls.RequestClientCert}
			server.StartTLS()
		}
		env.Defer(func() { server.Config.Close() })
		env.Setenv(name, server.URL)
	}
	closed, err := service.FreePort()
	if err != nil {
		return err
	}
	env.Setenv("CLOSED", "http://127.0.0.1:"+strconv.Itoa(closed))
	pair := secure.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	write := func(name, kind string, data []byte) error {
		return os.WriteFile(filepath.Join(env.WorkDir, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600)
	}
	return errors.Join(err, write("cert.pem", "CERTIFICATE", pair.Certificate[0]), write("key.pem", "PRIVATE KEY", key))
}

func wireCommands() scriptCommands {
	return scriptCommands{"ended": endedCommand, "gone": goneCommand, "evidence": evidenceCommand, "hidden": hiddenCommand}
}

func caseIn(ts *testscript.TestScript, name string) gjson.Result {
	found := gjson.Get(ts.ReadFile("stdout"), `cases.#(name=="`+name+`")`)
	if !found.Exists() {
		ts.Fatalf("no case %s", name)
	}
	return found
}

// endedCommand is `ended CASE STATUS PATTERN`, on the result in stdout.
func endedCommand(ts *testscript.TestScript, _ bool, args []string) {
	found := caseIn(ts, args[0])
	why := found.Get("reason").String() + "\n" + found.Get("failures.#.message").Raw
	if found.Get("status").String() != args[1] || !regexp.MustCompile(args[2]).MatchString(why) {
		ts.Fatalf("%s is %s: %s", args[0], found.Get("status"), why)
	}
}

// evidenceCommand is `evidence CASE TITLE FILE`: it writes that evidence to the file.
func evidenceCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := caseIn(ts, args[0]).Get(`evidence.#(title%"` + args[1] + `").text`).String()
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(text), 0o600))
}
