"""From Python 3.14 a class's annotations are read late, when its own methods and defaults hide other names.

This reads the source, so it finds the clash on every Python, and in classes whose types nothing reads yet.
"""

import ast
from pathlib import Path

import skirmish


def names_bound_by(statement):
    match statement:
        case ast.FunctionDef(name=name):
            return [name]
        case ast.AnnAssign(target=ast.Name(id=name), value=value) if value:
            return [name]
        case ast.Assign(targets=targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []


def annotations_of(statement):
    match statement:
        case ast.AnnAssign(annotation=annotation):
            return [annotation]
        case ast.FunctionDef(args=arguments, returns=returns):
            given = [node.annotation for node in ast.walk(arguments) if isinstance(node, ast.arg)]
            return [annotation for annotation in (*given, returns) if annotation]
    return []


def names_in(annotation):
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        annotation = ast.parse(annotation.value)
    return {node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)}


def clashes(source):
    for owner in ast.walk(ast.parse(source)):
        if isinstance(owner, ast.ClassDef):
            bound = {name for statement in owner.body for name in names_bound_by(statement)}
            # A field with no default hides a name too, where the class has slots or is a named tuple.
            bound |= {ast.unparse(line.target) for line in owner.body if isinstance(line, ast.AnnAssign)}
            used = {name for line in owner.body for node in annotations_of(line) for name in names_in(node)}
            yield from (f"{owner.name}.{name}" for name in sorted(bound & used))


def test_a_clash_is_found_whether_a_method_or_a_field_makes_it():
    source = """
class File:
    pieces: Annotated[int, Field(le=layout.MOST)]
    date: date | None = None
    def layout(self) -> Layout: ...
    def names(self, kinds: "set[str]") -> list[str]: ...
    def list(self): ...
    def set(self): ...
"""
    assert list(clashes(source)) == ["File.date", "File.layout", "File.list", "File.set"]


def test_no_class_hides_a_name_that_its_annotations_use():
    files = sorted(Path(skirmish.__file__).parent.rglob("*.py"))
    assert len(files) > 100
    assert [(path.name, clash) for path in files for clash in clashes(path.read_bytes())] == []
