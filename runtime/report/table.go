package report

import (
	"slices"
	"strings"

	"skilltest/runtime/result"
)

// rowsListed is how many rows of a document's table are shown without -v.
const rowsListed = 100

func rowMark(row result.Row) span {
	if row.Status == "" {
		return span{}
	}
	return mark(&result.Case{Status: row.Status})
}

// tables writes those that a command added to the document.
func (p *page) tables(tables []result.Table) {
	cells := func(first span, texts []string, color style) []span {
		row := []span{first}
		for _, text := range texts {
			row = append(row, span{color, text})
		}
		return row
	}
	for _, table := range tables {
		shown := p.firstOf(len(table.Rows), rowsListed)
		var rows [][]span
		if len(table.Head) > 0 {
			rows = append(rows, cells(span{}, table.Head, dim))
		}
		for _, row := range table.Rows[:shown] {
			rows = append(rows, cells(rowMark(row), row.Cells, normal))
		}
		p.gap()
		p.line(0, span{bold, table.Title})
		p.table(2, rows)
		p.more(2, len(table.Rows)-shown)
	}
}

func (m *markdown) tables(tables []result.Table) {
	line := func(first string, texts []string) string {
		cells := []string{first}
		for _, text := range texts {
			cells = append(cells, prose(text, true))
		}
		return tableRow(cells...)
	}
	for _, table := range tables {
		names := slices.Clone(table.Head) // Markdown drops cells that have no heading
		for _, row := range table.Rows {
			names = append(names, make([]string, max(len(row.Cells)-len(names), 0))...)
		}
		head := "\n### " + prose(table.Title, false) + "\n\n" + line("", names) + strings.Repeat("|---", len(names)+1) + "|\n"
		if !m.fill(markdownLimit, 1, "table", func(int) string { return head }) {
			return
		}
		m.fill(markdownLimit, len(table.Rows), "row", func(i int) string { return line(rowMark(table.Rows[i]).text, table.Rows[i].Cells) })
	}
}

func visibleTables(tables []result.Table) []htmlTable {
	shown := make([]htmlTable, len(tables))
	for i, table := range tables {
		shown[i] = htmlTable{visible(table.Title), visibleEach(table.Head), [][]string{}}
		for _, row := range table.Rows {
			shown[i].Rows = append(shown[i].Rows, visibleEach(append([]string{string(row.Status)}, row.Cells...)))
		}
	}
	return shown
}

type htmlTable struct {
	Title string     `json:"title"`
	Head  []string   `json:"head"`
	Rows  [][]string `json:"rows"` // the status, then the cells
}
