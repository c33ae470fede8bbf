package depend

import (
	"os"
	"strings"
	"sync"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/runtime/proc"
)

// State says whether a dependency is there.
type State string

const (
	Connected State = "connected"
	Missing   State = "missing"
	Unknown   State = "unknown"
)

// Machine judges dependencies by a connectors file, PATH and the environment.
type Machine struct {
	// Connectors is nil without a usable file. Nothing then says that skills run
	// on this machine, so what it has is noted but decides nothing.
	Connectors *Connectors
	onPath     sync.Map
}

// Judge fills in a dependency's state. Only a required one can be missing.
func (m *Machine) Judge(d *Dependency) {
	if d.Kind == File {
		return
	}
	present, reason := m.look(d)
	switch {
	case m.Connectors == nil:
		d.State, d.Reason = Unknown, reason
	case present:
		d.State, d.Reason = Connected, ""
	case d.Required:
		d.State, d.Reason = Missing, reason
	default:
		d.State, d.Reason = Unknown, reason+", but may not be needed"
	}
}

func (m *Machine) look(d *Dependency) (present bool, reason string) {
	const unlisted = "not connected in the connectors file"
	switch {
	case d.Kind == Program && (m.hasProgram(d.Name) || prose.Set(" python pip ").Has(d.Name) && m.hasProgram(d.Name+"3")):
		return true, "on PATH here"
	case d.Kind == Program:
		return false, "not on PATH here"
	case d.Kind == Variable && os.Getenv(d.Name) != "":
		return true, "set here"
	case d.Kind == Variable:
		return false, "not set here"
	case m.Connectors == nil:
		return false, ""
	case d.Kind == Connector:
		return m.Connectors.handles[strings.ToLower(d.Name)], unlisted
	}
	return m.Connectors.hasServer(ServerOf(d.Name)), unlisted
}

func (m *Machine) hasProgram(name string) bool {
	known, cached := m.onPath.Load(name)
	if !cached {
		_, err := proc.LookPath(name, "", nil)
		known = err == nil
		m.onPath.Store(name, known)
	}
	return known == true
}
