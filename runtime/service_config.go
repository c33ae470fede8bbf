package runtime

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime/service"
)

func addressOf(address string) dsl.Address {
	port := 80
	if parsed, err := url.Parse(address); err == nil && parsed.Port() != "" {
		port, _ = strconv.Atoi(parsed.Port())
	} else if strings.HasPrefix(address, "https:") {
		port = 443
	}
	return dsl.Address{URL: address, Port: port}
}

func (s *services) start(block *dsl.Resource) (*service.Service, error) {
	port, err := choosePort(block)
	if err != nil {
		return nil, err
	}
	e := s.run.Spec.NewEvaluator(serviceLive{s, block})
	e.Self = &dsl.Address{URL: fmt.Sprintf("http://127.0.0.1:%d", port), Port: port}
	args, err := evaluateResource(e, block)
	if err != nil {
		return nil, err
	}
	config := serviceConfig(args)
	config.Port = port
	for name, value := range config.Env {
		s.run.Masker.Notice(name, value)
	}
	if args.Has("framework") {
		if config, err = config.WithFramework(args.String("framework")); err != nil {
			return nil, err
		}
	}
	return service.Start(s.run.ctx, s.run.Runner, config)
}

// choosePort comes before the block is evaluated, which may read self.port.
func choosePort(block *dsl.Resource) (int, error) {
	args := block.Static
	readsLate := func(name string) bool { return args.Has(name) && !args.Known(name) }
	switch {
	case args.Has("port"):
		return args.Int("port"), nil
	case args.Has("framework") && !slices.ContainsFunc([]string{"command", "shell", "dir"}, readsLate):
		config, err := serviceConfig(args).WithFramework(args.String("framework"))
		return config.Port, err
	}
	return service.FreePort()
}

func serviceConfig(args *dsl.Args) service.Config {
	return service.Config{
		Name: args.Label, Argv: args.Strings("command"), Shell: args.String("shell"), Dir: cmp.Or(args.String("dir"), args.Dir("dir")),
		Env: args.TextMap("env"), Setup: args.Strings("setup"), Ready: args.String("ready"), Timeout: args.Duration("timeout"),
	}
}
