package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"skilltest/runtime/state"
)

// nearestExisting splits path into its longest part that exists, and the rest.
func nearestExisting(path string) (existing string, info fs.FileInfo, rest string, err error) {
	for existing = filepath.Clean(path); ; existing = filepath.Dir(existing) {
		if info, err = os.Stat(existing); err == nil || existing == filepath.Dir(existing) {
			return existing, info, rest, err
		}
		rest = filepath.Join(filepath.Base(existing), rest)
	}
}

// samePlace says whether two paths name one file, which need not exist yet.
// A device such as /dev/null can take any number of reports.
func samePlace(a, b string) bool {
	_, infoA, restA, errA := nearestExisting(a)
	_, infoB, restB, errB := nearestExisting(b)
	return errA == nil && errB == nil && restA == restB && os.SameFile(infoA, infoB) && infoA.Mode()&fs.ModeDevice == 0
}

// checkWritable tries the folder that path would be made in, and leaves it as it was.
func checkWritable(path string) error {
	existing, info, rest, err := nearestExisting(path)
	switch {
	case err != nil:
		return err
	case rest == "" && info.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		return errors.New("that is a folder; name a file in it")
	case rest != "" && !info.IsDir():
		return fmt.Errorf("%s is not a folder", existing)
	case rest == "" && !info.Mode().IsRegular():
		return nil
	case rest == "":
		existing = filepath.Dir(existing)
	}
	probe, err := os.CreateTemp(existing, state.DraftPrefix)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", existing, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
