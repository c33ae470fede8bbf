package main

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const slowReply = 50 * time.Millisecond

// server is an orders API on loopback. It counts requests, to show that a contender made them all.
type server struct {
	plain, secure *httptest.Server
	requests      atomic.Int64
	lists         sync.Map // length → reply
}

func startServer() *server {
	s := &server{}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /orders", createOrder)
	routes.HandleFunc("GET /orders/{id}", readOrder)
	routes.HandleFunc("GET /slow/{id}", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(slowReply)
		readOrder(w, r)
	})
	routes.HandleFunc("GET /items/{count}", s.listItems)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		routes.ServeHTTP(w, r)
	})
	s.plain, s.secure = httptest.NewServer(handler), httptest.NewTLSServer(handler)
	return s
}

func (s *server) close() {
	s.plain.Close()
	s.secure.Close()
}

func (s *server) certificate() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.secure.Certificate().Raw}))
}

type order struct {
	ID    string `json:"id"`
	SKU   string `json:"sku"`
	Qty   int    `json:"qty"`
	Token string `json:"token,omitempty"`
}

func createOrder(w http.ResponseWriter, r *http.Request) {
	var created order
	if err := json.NewDecoder(r.Body).Decode(&created); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	created.ID = "o-" + created.SKU
	w.WriteHeader(http.StatusCreated)
	_ = json.NewEncoder(w).Encode(created) // a client that has gone fails by itself
}

// readOrder finds all that it needs in the id, so the server keeps nothing.
func readOrder(w http.ResponseWriter, r *http.Request) {
	found := order{ID: r.PathValue("id"), SKU: strings.TrimPrefix(r.PathValue("id"), "o-"), Qty: 2}
	found.Token = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	_ = json.NewEncoder(w).Encode(found)
}

// listItems gives about 200 bytes an item.
func (s *server) listItems(w http.ResponseWriter, r *http.Request) {
	count, _ := strconv.Atoi(r.PathValue("count"))
	reply, built := s.lists.Load(count)
	if !built {
		items := make([][]byte, count)
		for i := range items {
			items[i] = fmt.Appendf(nil, `{"id":%d,"sku":"A-%d","qty":2,"price":%d.99,"in_stock":true,"tags":["office","paper"],`+
				`"seller":{"id":%d,"country":"DE"},"note":"Ships within two working days from the nearest warehouse."}`, i, i, i%500, i%97)
		}
		reply = fmt.Appendf(nil, `{"items":[%s]}`, bytes.Join(items, []byte(",")))
		s.lists.Store(count, reply)
	}
	body := reply.([]byte)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}
