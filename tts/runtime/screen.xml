{#- The screen of every game with rules. panels.lua fills it in, and rules_script.py gives the sizes.
    Each button has its own textColor: TTS resets an inherited one to black when the button changes.
    No element has both `visibility` and `active`: changing `active` may show it to everyone. -#}
<Defaults>
  <Text color="#f4efe4" fontSize="18" alignment="MiddleLeft" horizontalOverflow="Wrap" raycastTarget="false"/>
  <Text class="title" color="#f2c14e" fontStyle="Bold" alignment="MiddleCenter" fontSize="28" resizeTextForBestFit="true" resizeTextMinSize="14" resizeTextMaxSize="28"/>
  <Text class="centred" alignment="MiddleCenter" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="18"/>
  <Text class="small" color="#b4bccf" fontSize="15" alignment="UpperLeft" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="15"/>
  <Button onClick="onScreenClick" fontSize="17" fontStyle="Bold" colors="#39425a|#4d5979|#2a3144|#2a2f3c" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="17" tooltipPosition="Above" tooltipBackgroundColor="#11141c"/>
  <VerticalLayout class="box" color="#1b1f2af2" outline="#f2c14e80" outlineSize="1 -1" padding="16 16 14 14" spacing="8" childForceExpandHeight="false"/>
  <HorizontalLayout spacing="8"/>
</Defaults>

<VerticalLayout id="setup" class="box" active="false" width="560" height="520" offsetXY="0 40">
  <Text class="title" preferredHeight="44" text="{{ title }}"/>
  {%- for number in range(1, options + 1) %}
  <HorizontalLayout id="option-row-{{ number }}" active="false" preferredHeight="{{ option_height - 8 }}" childForceExpandWidth="false">
    <Text id="option-label-{{ number }}" preferredWidth="160" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="18"/>
    <Button id="option-{{ number }}" textColor="#f4efe4" preferredWidth="360"/>
  </HorizontalLayout>
  {%- endfor %}
  <Text id="house-rules" class="small" preferredHeight="{{ line_height }}"/>
  <Button id="start" textColor="#f4efe4" preferredHeight="52"/>
  <HorizontalLayout preferredHeight="34">
    <Button id="setup-free-play" textColor="#f4efe4"/>
    <Button id="self-test" textColor="#f4efe4"/>
  </HorizontalLayout>
</VerticalLayout>

<VerticalLayout id="picker" class="box" active="false" width="948" height="520" offsetXY="0 40">
  <Text id="picker-title" class="title" preferredHeight="44"/>
  <GridLayout cellSize="300 {{ pick_height - 8 }}" spacing="8 8" constraint="FixedColumnCount" constraintCount="{{ pick_columns }}" childAlignment="UpperCenter" flexibleHeight="1">
    {%- for number in range(1, picks + 1) %}
    <Button id="pick-{{ number }}" textColor="#f4efe4" active="false"/>
    {%- endfor %}
  </GridLayout>
</VerticalLayout>

<VerticalLayout id="banner" class="box" active="false" rectAlignment="UpperCenter" offsetXY="0 -76" width="820" height="100" padding="16 16 8 8" spacing="2">
  <Text id="heading" class="title" preferredHeight="36"/>
  <Text id="prompt" class="centred" preferredHeight="46"/>
</VerticalLayout>

<VerticalLayout id="scoreboard" class="box" active="false" rectAlignment="MiddleRight" offsetXY="-10 -40" width="340" height="560" allowDragging="true" returnToOriginalPositionWhenReleased="false">
  {%- for number in range(1, facts + 1) %}
  <HorizontalLayout id="fact-{{ number }}" active="false" preferredHeight="{{ fact_height - 8 }}" childForceExpandWidth="false">
    <Text id="fact-{{ number }}-title" preferredWidth="100" color="#f2c14e" fontStyle="Bold" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="17"/>
    <Text id="fact-{{ number }}-value" preferredWidth="200" resizeTextForBestFit="true" resizeTextMinSize="9" resizeTextMaxSize="17"/>
  </HorizontalLayout>
  {%- endfor %}
  {%- for number in range(1, rows + 1) %}
  <VerticalLayout id="row-{{ number }}" active="false" preferredHeight="{{ row_height - 8 }}" childForceExpandHeight="false">
    <Text id="row-{{ number }}-title" preferredHeight="24" color="#f2c14e" fontStyle="Bold" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="18"/>
    <Text id="row-{{ number }}-value" preferredHeight="24" fontStyle="Bold" resizeTextForBestFit="true" resizeTextMinSize="10" resizeTextMaxSize="18"/>
    <Text id="row-{{ number }}-detail" class="small" preferredHeight="{{ row_height - 56 }}"/>
  </VerticalLayout>
  {%- endfor %}
  <Text id="log" class="small" alignment="LowerLeft" preferredHeight="{{ log_height - 8 }}"/>
  <HorizontalLayout preferredHeight="34">
    <Button id="undo" textColor="#f4efe4"/>
    <Button id="free-play" textColor="#f4efe4"/>
    <Button id="new-game" textColor="#f4efe4"/>
  </HorizontalLayout>
</VerticalLayout>
{% for colour in seats %}
<Panel visibility="{{ colour }}" raycastTarget="false">
  <VerticalLayout id="turn-{{ colour }}" class="box" active="false" rectAlignment="LowerCenter" offsetXY="0 14" width="904" height="160" padding="16 16 6 6" spacing="4">
    <Text id="turn-prompt-{{ colour }}" class="centred" preferredHeight="44"/>
    <Text id="turn-note-{{ colour }}" class="small" active="false" alignment="UpperCenter" preferredHeight="{{ note_height - 4 }}"/>
    <GridLayout id="turn-choices-{{ colour }}" cellSize="{{ roomy.width - 8 }} {{ roomy.height - 8 }}" spacing="8 8" constraint="Flexible" childAlignment="UpperCenter" flexibleHeight="1">
      {%- for number in range(1, choices + 1) %}
      <Button id="choice-{{ colour }}-{{ number }}" textColor="#f4efe4" active="false"/>
      {%- endfor %}
    </GridLayout>
  </VerticalLayout>
</Panel>
{% endfor %}
<VerticalLayout id="fault" class="box" active="false" width="640" height="250">
  <Text class="title" preferredHeight="44" text="The script has paused"/>
  <Text id="fault-text" class="centred" preferredHeight="116"/>
  <HorizontalLayout preferredHeight="46">
    <Button id="fault-free-play" onClick="onFaultClick" colors="#f2c14e|#ffd978|#c99c35|#2a2f3c" textColor="#1b1f2a">Go on in free play</Button>
    <Button id="fault-retry" textColor="#f4efe4" onClick="onFaultClick">Try again</Button>
  </HorizontalLayout>
</VerticalLayout>
