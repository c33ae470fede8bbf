package dsl

// ServiceKind is the keyword of a service block.
const ServiceKind = "service"

func variableSchema() *Schema {
	return &Schema{Name: "variable", Doc: "An input, read as `var.NAME`.", Labelled: true, Attrs: []Attr{
		{Name: "default", Type: Any, apart: true, Doc: "The value if none is given. Without one, a value is required."},
		{Name: "type", Type: constraint, apart: true, Doc: "A Terraform type, such as `number` or `list(string)`."},
		descriptionAttr(),
		{Name: "sensitive", Type: Bool, Static: true, Doc: "Mask the value in every output."},
	}}
}

func serviceSchema(checkFramework func(any) error) *Schema {
	return &Schema{
		Name: ServiceKind, Labelled: true, Doc: "A server that starts when a case first needs it, and stops after the last.",
		Exclusive: [][]string{{"command", "shell"}}, NeedsOne: []string{"command", "shell", "framework"},
		Attrs: []Attr{
			{Name: "command", Type: Strings, Check: CheckCommand, Doc: "The program and its arguments, with no shell."},
			{Name: "shell", Type: Shell, Doc: "A shell line."},
			{Name: "framework", Type: String, Static: true, Check: checkFramework, Doc: "A framework's name, or `auto`. Its conventions fill in what the block leaves out."},
			{Name: "dir", Type: Path, Doc: "Where it runs. Default: the spec's folder."},
			{Name: "env", Type: TextMap, Doc: "More environment variables. `PORT` is always set."},
			{Name: "port", Type: Int, Static: true, Check: between(1, 65535), Doc: "Default: a free one, read as `self.port`."},
			{Name: "setup", Type: shellLines, Doc: "Shell lines that run first, in order."},
			{Name: "ready", Type: String, Doc: "A path polled until it answers below 400. Default: the port is open."},
			{Name: "timeout", Type: Duration, Check: positiveDuration, Doc: "How long it may take to be ready. Default 90s."},
		},
	}
}

func gateSchema() *Schema {
	rate := func(value any) error {
		if err := between(0, 1)(value); err != nil {
			return Fault(Span{}, "%v", err).Advise("A pass rate is a fraction: write 0.9 for 90%%.")
		}
		return nil
	}
	return &Schema{Name: "gate", Doc: "Grades its file or, in `skilltest.hcl`, each skill below.", Attrs: []Attr{
		{Name: "green", Type: Float, Static: true, Check: rate, Doc: "The least pass rate for green. Default 0.9."},
		{Name: "yellow", Type: Float, Static: true, Check: rate, Doc: "The least pass rate for yellow. Default 0.6."},
		{Name: "allow", Type: String, Static: true, Choices: []string{"green", "yellow"}, Doc: "The worst verdict that exits 0. Default green."},
		{Name: "require", Type: expressions, Static: true, Doc: "Expressions over the group's figures. A false one is red."},
		{Name: "max_regressions", Type: Int, Static: true, Check: between(0, MaxCases), Doc: "Cases that may newly fail against a baseline. Default 0."},
	}}
}
