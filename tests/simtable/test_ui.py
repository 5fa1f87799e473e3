from pnp.simtable.table import Table
from tests.simtable.saves import chat, complaints, save_of, table_of

LUA = "function hit(player, value, id) print(player.color, value, id) end"


def test_only_what_is_visible_active_and_interactable_can_be_clicked():
    xml = """
        <Defaults><Button onClick="hit"/><Button class="off" interactable="false"/></Defaults>
        <Button id="all" visibility="">All</Button>
        <Button id="off" class="off"/>
        <Panel visibility="Green"><Button id="green" onClick="Global/hit(x)"/></Panel>
        <Panel active="false"><Button id="nobody"/></Panel>
        <Button id="host" visibility="Admin"/>"""
    table = table_of(lua=LUA, xml=xml)
    expected = {"White": ["all", "host"], "Green": ["all", "green"], "Grey": ["all"]}
    for who, ids in expected.items():
        assert [control.id for control in table.controls(who)] == ids
        everything = ("all", "off", "green", "nobody", "host")
        assert [name for name in everything if table.click(who, name)] == ids
    assert chat(table)[2:] == ["Green\t-1\tall", "Green\tx\tgreen", "Grey\t-1\tall"]
    table.evaluate("UI.setClass('off', '') UI.hide('all')")
    assert [control.id for control in table.controls("Grey")] == ["off"]


def test_inputs_pass_their_values_as_text():
    xml = """
        <Toggle id="toggle" onValueChanged="hit"/>
        <Dropdown id="list" onValueChanged="hit(selectedIndex)">
          <Option>One</Option><Option>Two</Option></Dropdown>
        <InputField id="field" onEndEdit="hit"/>"""
    table = table_of(lua=LUA, xml=xml)
    assert table.toggle("White", "toggle") and table.choose("White", "list", "Two")
    assert table.enter("White", "field", "hi") and not table.choose("White", "list", "Three")
    assert chat(table) == ["White\tTrue\ttoggle", "White\t1\tlist", "White\thi\tfield"]
    toggle, dropdown, _ = table.controls("Green")
    assert toggle.is_on and (dropdown.text, dropdown.options) == ("Two", ("One", "Two"))
    assert table.evaluate("return UI.getAttribute('toggle', 'isOn')") is None


def test_new_xml_applies_later_and_replaces_what_was_set_meanwhile():
    table = table_of(xml='<Text id="t">old <b>text</b></Text>')
    assert table.ui_text("White") == {"t": "old <b>text</b>"}
    table.evaluate("""UI.setXmlTable({{tag = "Text", attributes = {id = "t"}, value = "new"},
        {tag = "Text", attributes = {id = "u", fontSize = 20}}}) UI.setValue("t", "lost")""")
    assert table.evaluate("return UI.loading") and not table.faults
    table.evaluate("UI.setValue('u', 'early')")
    assert "UI.loading" in complaints(table)
    assert table.settle() and table.ui_text("White") == {"t": "new"}
    assert table.attribute("u", "fontSize") == "20"


def test_a_changed_button_loses_a_text_colour_that_is_not_its_own():
    xml = """<Defaults><Button textColor="#ffffff"/></Defaults>
        <Button id="heir"/><Button id="own" textColor="#ffffff"/>"""
    table = table_of(xml=xml)
    table.evaluate("for _, id in ipairs({'heir', 'own'}) do UI.hide(id) UI.show(id) end")
    colours = [table.attribute(name, "textColor") for name in ("heir", "own")]
    assert colours == ["#000000", "#ffffff"]
    assert ["`heir`" in trap for trap in table.traps] == [True]


def test_changing_active_shows_an_element_with_visibility_to_everyone():
    xml = """<Button id="both" visibility="Green" active="false"/>
        <Panel visibility="Green"><Button id="inner" active="false"/></Panel>"""
    table = table_of(xml=xml)
    table.evaluate("UI.show('both') UI.show('inner')")
    assert [control.id for control in table.controls("White")] == ["both"]
    assert ["`both`" in trap for trap in table.traps] == [True]


def test_in_hotseat_only_the_colour_whose_turn_it_is_has_the_controls():
    save = save_of(lua=LUA, xml='<Button id="go" onClick="hit"/>')
    table = Table(save, seated=("White", "Green"), hotseat=True)
    assert table.evaluate("return Player.White.steam_id == Player.Green.steam_id")
    assert not table.click("Green", "go") and not table.end_turn("White")
    table.evaluate("Turns.enable = true")
    assert table.end_turn("White") and table.click("Green", "go")
    assert not table.click("White", "go")
