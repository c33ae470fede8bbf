package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/dsl/skill"
)

type placedStamp struct {
	importer.Stamp
	spec string
}

// readStamps finds the specs that were imported, by the file that each came from.
func readStamps(found *dsl.Found, docs []*jsondoc.Doc) map[string]placedStamp {
	if len(docs) == 0 {
		return nil
	}
	specs := slices.Clone(found.Specs)
	for _, doc := range docs {
		if dir := filepath.Dir(doc.Path); filepath.Base(dir) == ".plan" { // hidden, so not searched for specs
			specs = append(specs, besideName(doc.Path))
		}
	}
	stamps := map[string]placedStamp{}
	for _, path := range specs {
		if stamp, ok := importer.ReadStamp(filepath.Dir(path), startOf(path)); ok {
			stamps[stamp.Path] = placedStamp{stamp, path}
		}
	}
	return stamps
}

// besideName is where a file is imported to unless the user says otherwise.
func besideName(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".hcl" }

func startOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4096))
	return skill.DecodeText(start)
}
