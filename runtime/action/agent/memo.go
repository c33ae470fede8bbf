package agent

import "sync"

// memo computes the value of each key once. The zero value is ready.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) try(key K, compute func() (V, error)) (V, error) {
	once, found := m.values.Load(key)
	if !found {
		once, _ = m.values.LoadOrStore(key, sync.OnceValues(compute))
	}
	return once.(func() (V, error))()
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, _ := m.try(key, func() (V, error) { return compute(), nil })
	return value
}
