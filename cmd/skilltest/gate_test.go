package main

import "testing"

func TestGate(t *testing.T) { runScripts(t, "gate", nil, nil) }
