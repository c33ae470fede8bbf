package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"skilltest/runtime/proc"
	"skilltest/runtime/result"
)

// addRerunCommands gives each case that went wrong the command that runs it alone.
// It keeps the paths, so that IDs and variables stay as they were.
func addRerunCommands(doc *result.Document, cmd *cobra.Command, paths []string) {
	hostOf := map[string]string{}
	for _, group := range doc.Groups {
		hostOf[group.ID] = group.Host
	}
	words := append([]string{"skilltest", "run"}, paths...)
	words = appendFlags(words, cmd, "var", "var-file", "exclude", "skip-tag", "base-url", "results", "replay")
	start, hosts := proc.Quote(words...), proc.Quote(appendFlags(nil, cmd, "host")...)
	for _, c := range doc.Cases {
		if c.Status != result.Fail && c.Status != result.Error {
			continue
		}
		id, onHost := c.ID, hosts
		if host := hostOf[c.Group]; host != "" {
			id, onHost = strings.TrimSuffix(id, "@"+host), proc.Quote("--host", host)
		}
		c.EnsureDetail().Rerun = strings.TrimSpace(start+" "+onHost) + " --run " + proc.Quote(id)
	}
}

func appendFlags(words []string, cmd *cobra.Command, names ...string) []string {
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if flag == nil || !flag.Changed {
			continue
		}
		if list, repeats := flag.Value.(pflag.SliceValue); repeats {
			for _, value := range list.GetSlice() {
				words = append(words, "--"+name, value)
			}
		} else if value := flag.Value.String(); value == flag.NoOptDefVal {
			words = append(words, "--"+name)
		} else {
			words = append(words, "--"+name+"="+value)
		}
	}
	return words
}
