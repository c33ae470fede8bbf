package service

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"skilltest/runtime/service/framework"
)

// WithFramework fills in what the config leaves open from the project in its Dir,
// as one of the named framework or, for "auto", of the detected one. It always settles the port.
func (c Config) WithFramework(name string) (Config, error) {
	own := c.Shell + strings.Join(c.Argv, " ")
	f, err := framework.Named(name, c.Dir)
	unknown := errors.Is(err, framework.ErrUnknown)
	switch {
	case unknown && own == "":
		return c, c.cannotStart(fmt.Sprintf("%v; give its start command", err))
	case err != nil && !unknown:
		return c, c.cannotStart(err.Error())
	case own == "" && f.NoStart != "":
		return c, c.cannotStart(f.NoStart + "; give its start command")
	}
	if c.Port, err = c.choosePort(f, own); err != nil || unknown {
		return c, err
	}
	shell, env := f.Start(c.Port)
	maps.Copy(env, c.Env)
	if c.Env = env; own == "" {
		c.Shell = shell
	}
	if c.Ready == "" {
		c.Ready, c.readyIsGuess = f.Health[0], true
	}
	return c, nil
}

func (c Config) cannotStart(why string) error {
	return &Failure{Reason: fmt.Sprintf("service %q cannot start: %s", c.Name, why)}
}

// choosePort takes a free port only where the app is known to follow it there.
func (c Config) choosePort(f *framework.Framework, own string) (int, error) {
	fromEnv, _ := strconv.Atoi(cmp.Or(c.Env["PORT"], c.Env["SERVER_PORT"]))
	if given := cmp.Or(c.Port, framework.PortIn(own), fromEnv); given != 0 {
		return given, nil
	}
	if f == nil || f.Movable && own == "" || strings.Contains(own, "PORT") {
		return FreePort()
	}
	return f.Port, nil
}
