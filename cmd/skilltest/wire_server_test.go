package main

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// wireServer shows what arrived, and answers as it is told to.
type wireServer struct {
	*http.ServeMux
	connections, drops atomic.Int64
	gates              sync.Map
}

func newWireServer() *wireServer {
	s := &wireServer{ServeMux: http.NewServeMux()}
	s.HandleFunc("/", echoRequest)
	s.HandleFunc("/reply/", replyAsTold)
	s.HandleFunc("/packed/{coding}", replyPacked)
	s.HandleFunc("/together/{round}/{count}", s.answerTogether)
	s.HandleFunc("/counts", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"connections":%d,"drops":%d}`, s.connections.Load(), s.drops.Load())
	})
	s.HandleFunc("/loop", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/loop", http.StatusFound) })
	s.HandleFunc("/fault/{kind}", s.misbehave)
	return s
}

func echoRequest(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	_ = r.ParseMultipartForm(1 << 20)
	seen := map[string]any{"method": r.Method, "uri": r.RequestURI, "host": r.Host, "proto": r.Proto,
		"headers": r.Header, "query": r.URL.Query(), "form": r.PostForm, "body": string(body)}
	if r.MultipartForm != nil {
		files := map[string][]string{}
		for name, uploads := range r.MultipartForm.File {
			file, _ := uploads[0].Open()
			content, _ := io.ReadAll(file)
			files[name] = []string{uploads[0].Filename, uploads[0].Header.Get("Content-Type"), string(content)}
		}
		seen["files"], seen["body"] = files, ""
	}
	if r.TLS != nil {
		seen["certificates"] = len(r.TLS.PeerCertificates)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(seen)
}

// replyAsTold takes status, text, hex and size from the query, and any other parameter as a header.
func replyAsTold(w http.ResponseWriter, r *http.Request) {
	status, body := http.StatusOK, []byte(nil)
	for name, values := range r.URL.Query() {
		number, _ := strconv.Atoi(values[0])
		switch name {
		case "status":
			status = number
		case "text":
			body = []byte(values[0])
		case "hex":
			body, _ = hex.DecodeString(values[0])
		case "size":
			body = bytes.Repeat([]byte("x"), number)
		default:
			w.Header()[http.CanonicalHeaderKey(name)] = values
		}
	}
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func replyPacked(w http.ResponseWriter, r *http.Request) {
	var packer io.WriteCloser = gzip.NewWriter(w)
	switch r.PathValue("coding") {
	case "deflate":
		packer = zlib.NewWriter(w)
	case "bare-deflate":
		packer, _ = flate.NewWriter(w, 1)
	}
	w.Header().Set("Content-Encoding", strings.TrimPrefix(r.PathValue("coding"), "bare-"))
	_, _ = io.WriteString(packer, `{"packed":true}`)
	packer.Close()
}

// answerTogether holds each request until count of them are open at once.
func (s *wireServer) answerTogether(_ http.ResponseWriter, r *http.Request) {
	count, _ := strconv.Atoi(r.PathValue("count"))
	fresh := new(sync.WaitGroup)
	fresh.Add(count)
	gate, _ := s.gates.LoadOrStore(r.PathValue("round"), fresh)
	gate.(*sync.WaitGroup).Done()
	gate.(*sync.WaitGroup).Wait()
}

func (s *wireServer) misbehave(w http.ResponseWriter, r *http.Request) {
	forever := func(to io.Writer, size int, pause time.Duration) {
		for chunk := make([]byte, size); r.Context().Err() == nil; time.Sleep(pause) {
			_, _ = to.Write(chunk)
			w.(http.Flusher).Flush()
		}
	}
	switch kind := r.PathValue("kind"); kind {
	case "stall":
		<-r.Context().Done()
	case "drip":
		forever(w, 1, 10*time.Millisecond)
	case "endless":
		forever(w, 1<<16, 0)
	case "bomb":
		w.Header().Set("Content-Encoding", "gzip")
		forever(gzip.NewWriter(w), 1<<20, 0)
	case "crash":
		fmt.Println("out of widgets")
		os.Exit(9)
	default:
		conn, _, _ := w.(http.Hijacker).Hijack()
		defer conn.Close()
		s.drops.Add(1)
		_, _ = io.WriteString(conn, brokenReply(kind))
	}
}

func brokenReply(kind string) string {
	const ok = "HTTP/1.1 200 OK\r\n"
	switch kind {
	case "short":
		return ok + "Content-Length: 100\r\n\r\n{}"
	case "short-chunks":
		return ok + "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"
	case "half-headers":
		return ok + "Content-Ty"
	case "huge-length":
		return ok + "Content-Length: 99999999999\r\n\r\n"
	case "huge-headers":
		return ok + strings.Repeat("X-Filler: "+strings.Repeat("x", 1000)+"\r\n", 2000) + "\r\n"
	case "garbage":
		return "\x1b[2J\x00 not http\r\n\r\n"
	}
	return ""
}

// serveWire is the program wire-server, for service blocks: wire-server [deaf].
func serveWire() {
	if len(os.Args) > 1 {
		signal.Ignore(syscall.SIGTERM)
	}
	fmt.Println("pid", os.Getpid())
	if file, err := os.OpenFile("pids", os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(file, os.Getpid())
		file.Close()
	}
	panic(http.ListenAndServe(net.JoinHostPort("127.0.0.1", os.Getenv("PORT")), newWireServer()))
}
