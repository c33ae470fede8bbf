package dsl

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"skilltest/matchers"
)

// decodeCSV gives an object of strings for each row. It takes the separators
// that spreadsheets write, and passes over empty rows and unnamed empty columns.
func decodeCSV(text string) (any, error) {
	reader := csvReader(text)
	var header []string
	rows := []any{}
	for {
		cells, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && header == nil:
			return nil, Fault(Span{}, "there is no header row").Advise("The first row must name the columns.")
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return nil, Fault(Span{}, "%v", err).Advise(`Put a cell that holds a quote in quotes, and double the quote: "say ""hi""".`)
		case !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case header == nil:
			if header, err = csvHeader(cells); err != nil {
				return nil, err
			}
		default:
			line, _ := reader.FieldPos(0)
			row, err := csvRow(header, cells, line)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
}

func csvReader(text string) *csv.Reader {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n") // Excel for Mac
	}
	header, rest, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	comma := separator(header)
	if declared, ok := strings.CutPrefix(strings.TrimRight(header, "\r"), "sep="); ok && len(declared) == 1 {
		text, comma = "\n"+rest, rune(declared[0])
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord, reader.Comma = -1, comma
	// A header written "a, b" shows that the spaces after separators are layout.
	reader.TrimLeadingSpace = comma != '\t' && strings.Contains(header, string(comma)+" ")
	return reader
}

// separator is the one that the header uses most outside quotes.
func separator(header string) rune {
	counts, inQuotes := map[rune]int{}, false
	for _, r := range header {
		if inQuotes = inQuotes != (r == '"'); !inQuotes {
			counts[r]++
		}
	}
	return slices.MaxFunc([]rune{',', ';', '\t', '|'}, func(a, b rune) int { return counts[a] - counts[b] })
}

func csvHeader(cells []string) ([]string, error) {
	seen := map[string]bool{}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		if seen[cells[i]] {
			return nil, Fault(Span{}, "the header has two columns named %q", cells[i]).Advise("Give each column a name of its own.")
		}
		seen[cells[i]] = cells[i] != ""
	}
	return cells, nil
}

func csvRow(header, cells []string, line int) (*matchers.Object, error) {
	misfit := func() error {
		return Fault(Span{}, "line %d has %d cells, which do not fit the header %q", line, len(cells), strings.Join(header, ",")).
			Advise("The first row must name every column, with no title above it. Put a cell that holds the separator in quotes.")
	}
	row := matchers.NewObject(len(header))
	for i := range max(len(header), len(cells)) {
		named := i < len(header) && header[i] != ""
		switch {
		case named && i < len(cells):
			row.Set(header[i], cells[i])
		case named || i < len(cells) && strings.TrimSpace(cells[i]) != "":
			return nil, misfit()
		}
	}
	return row, nil
}
