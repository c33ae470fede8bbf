package dsl

import (
	"math/big"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// spellings maps what cty made of a string or number back to what it was, so
// that a value which only passes through a function keeps its bytes and digits.
type spellings struct {
	own      map[any]any
	borrowed []*spellings // those of values that were converted earlier
}

// respelled marks a number that has a spelling, as a rounding mode is kept by a copy and lost by arithmetic.
// Without it, one 1.0 in the data would turn every 1 into 1.0.
const respelled = big.ToNearestAway

func (s *spellings) note(normal, original any) {
	if s.own == nil {
		s.own = map[any]any{}
	}
	s.own[normal] = original
}

func (s *spellings) restore(value any) any {
	if original, ok := s.own[value]; ok {
		return original
	}
	for _, other := range s.borrowed {
		if original, ok := other.own[value]; ok {
			return original
		}
	}
	return value
}

// conversion converts one value once, however many cases compute with it.
type conversion struct {
	once      sync.Once
	value     cty.Value
	originals spellings
	err       error
}

func (c *conversion) of(value any, originals *spellings) (cty.Value, error) {
	c.once.Do(func() {
		walk := flattening{keepSets: true}
		if value, c.err = walk.flatten(value); c.err == nil {
			c.value, c.err = toCty(value, &c.originals)
		}
	})
	originals.borrowed = append(originals.borrowed, &c.originals)
	return c.value, c.err
}
