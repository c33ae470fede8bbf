// Command server is a small shop that keeps its orders in memory.
package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
)

type product struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Price int    `json:"price"`
}

type order struct {
	ID    int    `json:"id"`
	SKU   string `json:"sku"`
	Qty   int    `json:"qty"`
	Total int    `json:"total"`
}

type shop struct {
	apiKey, token string
	products      []product

	mu     sync.Mutex
	orders []order
	lastID int
}

// handler gives a status and a value to send as JSON.
type handler func(*http.Request) (int, any)

func main() {
	s := &shop{
		apiKey: os.Getenv("SHOP_API_KEY"), token: rand.Text(),
		products: []product{{"A-1", "Anchor bolt", 250}, {"B-2", "Brass hinge", 480}, {"C-3", "Cable tie", 15}},
		orders:   []order{{1, "B-2", 1, 480}, {2, "C-3", 4, 60}}, lastID: 2,
	}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]handler{
		"GET /health":         func(*http.Request) (int, any) { return http.StatusOK, "ok" },
		"POST /sessions":      s.login,
		"GET /products":       s.guarded(func(r *http.Request) (int, any) { return page(r, s.products) }),
		"GET /products/{id}":  s.guarded(s.readProduct),
		"GET /orders":         s.guarded(func(r *http.Request) (int, any) { return page(r, s.orders) }),
		"POST /orders":        s.guarded(s.createOrder),
		"GET /orders/{id}":    s.guarded(s.readOrCancelOrder),
		"DELETE /orders/{id}": s.guarded(s.readOrCancelOrder),
	} {
		mux.Handle(pattern, handle)
	}
	log.Fatal(http.ListenAndServe("127.0.0.1:"+cmp.Or(os.Getenv("PORT"), "8080"), mux))
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, body := h(r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if body != nil {
		_ = json.NewEncoder(w).Encode(body)
	}
}

func problem(status int, message string) (int, any) {
	return status, map[string]string{"error": message}
}

func (s *shop) guarded(next handler) handler {
	return func(r *http.Request) (int, any) {
		if r.Header.Get("Authorization") != "Bearer "+s.token {
			return problem(http.StatusUnauthorized, "log in first")
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		return next(r)
	}
}

func (s *shop) login(r *http.Request) (int, any) {
	var given map[string]string
	if json.NewDecoder(r.Body).Decode(&given) != nil || given["api_key"] != s.apiKey {
		return problem(http.StatusUnauthorized, "wrong key")
	}
	return http.StatusCreated, map[string]string{"token": s.token}
}

func page[T any](r *http.Request, items []T) (int, any) {
	limit, err := strconv.Atoi(cmp.Or(r.FormValue("limit"), "20"))
	if err != nil || limit < 1 || limit > 100 {
		return problem(http.StatusBadRequest, "limit must be from 1 to 100")
	}
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	offset = min(max(offset, 0), len(items))
	end := min(offset+limit, len(items))
	var next any
	if end < len(items) {
		next = fmt.Sprintf("%s?limit=%d&offset=%d", r.URL.Path, limit, end)
	}
	return http.StatusOK, map[string]any{"items": slices.Clone(items[offset:end]), "next": next}
}

func (s *shop) findProduct(id string) int {
	return slices.IndexFunc(s.products, func(p product) bool { return p.ID == id })
}

func (s *shop) readProduct(r *http.Request) (int, any) {
	if i := s.findProduct(r.PathValue("id")); i >= 0 {
		return http.StatusOK, s.products[i]
	}
	return problem(http.StatusNotFound, "no such product")
}

func (s *shop) createOrder(r *http.Request) (int, any) {
	var made order
	err := json.NewDecoder(r.Body).Decode(&made)
	i := s.findProduct(made.SKU)
	if err != nil || i < 0 || made.Qty < 1 {
		return problem(http.StatusUnprocessableEntity, "give a known sku and a qty of at least 1")
	}
	s.lastID++
	made.ID, made.Total = s.lastID, s.products[i].Price*made.Qty
	if made.Qty >= 10 {
		made.Total -= made.Total / 10
	}
	s.orders = append(s.orders, made)
	return http.StatusCreated, made
}

func (s *shop) readOrCancelOrder(r *http.Request) (int, any) {
	i := slices.IndexFunc(s.orders, func(o order) bool { return strconv.Itoa(o.ID) == r.PathValue("id") })
	switch {
	case i < 0:
		return problem(http.StatusNotFound, "no such order")
	case r.Method == http.MethodDelete:
		s.orders = slices.Delete(s.orders, i, i+1)
		return http.StatusNoContent, nil
	}
	return http.StatusOK, s.orders[i]
}
