// Package dsl finds, parses and evaluates specs.
package dsl

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"skilltest/dsl/skill"
)

// ConfigName is the file whose declarations every spec below it sees.
const ConfigName = "skilltest.hcl"

// File is one spec.
type File struct {
	Path   string // absolute
	Dir    string
	Name   string // as messages show it
	ID     string // the same on every machine and from every working directory
	Body   *Block // nil if the file could not be parsed
	Scope  *Scope
	Parent *File // the nearest skilltest.hcl, other than this file
	Config bool
	// Inherited marks a file outside the given paths, whose cases run only when needed.
	Inherited bool

	text     string
	original *File // the user's file, where text was converted from another format
	origins  []Origin
	appended *File // another converted file, whose lines follow those in origins

	linesOnce  sync.Once
	lineStarts []int

	mu     sync.Mutex
	inputs map[string]map[string]bool // by the folder of the skill that they were read for, or ""
}

// Source is a spec that was converted from another format.
type Source struct {
	Path     string   // the user's file
	Text     string   // the HCL
	Original string   // the user's text
	Origins  []Origin // for each line of Text
	// Appended is a second converted file, whose text continues this one as one spec.
	Appended *Source
}

// Origin is a place in a converted file's original, from 1.
type Origin struct{ Line, Column int }

// Inputs lists the files and folders that the spec's functions have read, for all or for the skill in that folder.
func (f *File) Inputs(skillDir string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.AppendSeq(slices.Collect(maps.Keys(f.inputs[""])), maps.Keys(f.inputs[skillDir]))
}

func (f *File) noteInput(skillDir, path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.inputs == nil {
		f.inputs = map[string]map[string]bool{}
	}
	if f.inputs[skillDir] == nil {
		f.inputs[skillDir] = map[string]bool{}
	}
	f.inputs[skillDir][path] = true
}

func readBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxDataBytes+1))
	if len(data) > maxDataBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxDataBytes>>20)
	}
	return data, withoutPath(err)
}

func readText(path string) (string, error) {
	data, err := readBytes(path)
	if err != nil {
		return "", err
	}
	text := skill.DecodeText(data)
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	return text, nil
}

// withoutPath drops the absolute path from an error whose message names the file already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
