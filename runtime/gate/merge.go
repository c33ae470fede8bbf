package gate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"skilltest/runtime/result"
)

// Part is the result of one shard, under the name that errors call it by.
type Part struct {
	Name string
	*result.Document
}

// Merge joins every shard of one plan into the document that a single run
// would have given, not yet graded. It takes over the parts' cases and groups.
func Merge(parts []Part) (*result.Document, error) {
	if err := checkShards(parts); err != nil {
		return nil, err
	}
	parts = slices.SortedFunc(slices.Values(parts), func(a, b Part) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) })
	first := parts[0]
	doc := &result.Document{Format: result.Format, Plan: first.Plan, Changed: first.Changed, Started: first.Started}
	for _, part := range parts {
		if part.Started.Before(doc.Started) {
			doc.Started = part.Started
		}
		doc.DurationMS = max(doc.DurationMS, part.DurationMS)
		doc.Interrupted = doc.Interrupted || part.Interrupted
		doc.Partial = doc.Partial || part.Partial
		doc.Notes, doc.Diagnostics = append(doc.Notes, part.Notes...), append(doc.Diagnostics, part.Diagnostics...)
	}
	doc.Notes, doc.Diagnostics, doc.Tables = distinct(doc.Notes), distinct(doc.Diagnostics), mergeTables(parts)
	doc.Cases = mergeCases(parts)
	doc.Joins = mergeEdges(parts, doc.Cases)
	var err error
	doc.Groups, err = mergeGroups(parts, doc.Cases)
	return doc, err
}

// distinct keeps the first of the items that print alike.
func distinct[T any](items []T) []T {
	seen := map[string]bool{}
	return filter(items, func(item T) bool {
		key := fmt.Sprintf("%#v", item)
		first := !seen[key]
		seen[key] = true
		return first
	})
}

// mergeTables lists each table's rows shard by shard.
func mergeTables(parts []Part) []result.Table {
	var tables []result.Table
	at := map[string]int{}
	for _, part := range parts {
		for _, table := range part.Tables {
			if i, seen := at[table.Title]; seen {
				tables[i].Rows = distinct(slices.Concat(tables[i].Rows, table.Rows))
			} else {
				at[table.Title], tables = len(tables), append(tables, table)
			}
		}
	}
	return tables
}

func checkShards(parts []Part) error {
	seen := map[int]string{}
	for _, part := range parts {
		first := parts[0]
		switch {
		case part.Shard == nil:
			return fmt.Errorf("%s is not a shard: it comes from a run without --shard", part.Name)
		case part.Shard.Total != first.Shard.Total:
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d", part.Name, part.Shard.Total, first.Name, first.Shard.Total)
		case part.Plan != first.Plan:
			return fmt.Errorf("%s and %s are shards of different plans: their specs or selections differ", first.Name, part.Name)
		case seen[part.Shard.Index] != "":
			return fmt.Errorf("shard %d/%d is given twice: %s and %s", part.Shard.Index, part.Shard.Total, seen[part.Shard.Index], part.Name)
		}
		seen[part.Shard.Index] = part.Name
	}
	const shown = 10
	total := parts[0].Shard.Total
	var missing []string
	for index := 1; index <= total && len(missing) < shown; index++ {
		if seen[index] == "" {
			missing = append(missing, strconv.Itoa(index)+"/"+strconv.Itoa(total))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s missing: %s", plural(total-len(parts), "shard"), strings.Join(missing, ", "))
	}
	return nil
}

// mergeGroups returns the groups in the order of their first cases.
func mergeGroups(parts []Part, cases []*result.Case) ([]*result.Group, error) {
	merged, source := map[string]*result.Group{}, map[string]string{}
	for _, part := range parts {
		for _, g := range part.Groups {
			switch first := merged[g.ID]; {
			case first == nil:
				merged[g.ID], source[g.ID] = g, part.Name
			case first.Size != g.Size || !reflect.DeepEqual(first.Gate, g.Gate):
				return nil, fmt.Errorf("%s and %s are shards of different plans: they differ on the cases or the gate of %s", source[g.ID], part.Name, g.Name)
			case !slices.Equal(first.Missing, g.Missing):
				first.Missing = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Missing, g.Missing))))
			}
		}
	}
	groups, members := []*result.Group{}, byGroup(cases)
	for _, c := range cases {
		if own := members[c.Group]; own[0] == c {
			g := merged[c.Group]
			g.Partial, g.Change = len(own) != g.Size, nil
			groups = append(groups, g)
		}
	}
	return groups, nil
}
