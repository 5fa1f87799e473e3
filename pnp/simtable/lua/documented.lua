-- The members of TTS's API (v14) that this table does not simulate. Using one is reported as not
-- checked. `does` returns true, `lists` a table, `asks` something else; `holds` is a variable.

return {
  Base = {
    does = [[addContextMenuItem clearContextMenu addHotkey clearHotkeys showHotkeyConfig copy
      flipTable setLookingForPlayers logStyle sendExternalMessage]],
    lists = "chooseInHand chooseInHandOrCancel clearChooseInHand paste",
    asks = "currentChooseInHand logString",
  },
  Object = {
    does = [[addForce addTorque setAngularVelocity setVelocity clearInputs createInput editInput
      removeInput setCustomObject setFogOfWarReveal setRotationValues addAttachment
      addToPlayerSelection removeFromPlayerSelection destroyAttachment destroyAttachments jointTo
      moveToHandStash registerCollisions unregisterCollisions reset addDecal setDecals
      setLuaScript]],
    lists = [[getInputs getAttachments getFogOfWarReveal getJoints getStates
      getSelectingPlayers cut split spread removeAttachments getChildren getComponents
      getComponentsInChildren getMaterials getMaterialsInChildren getDecals]],
    asks = [[getAngularVelocity getVelocity getStateId setState shuffleStates dealToColorWithOffset
      removeAttachment getChild getComponent getComponentInChildren]],
    holds = [[alt_view_angle angular_drag bounciness drag dynamic_friction static_friction mass
      held_flip_index held_position_offset held_reduce_force held_rotation_offset held_spin_index
      use_gravity use_rotation_value_flip value value_flags AssetBundle Book Browser Clock
      Container Counter LayoutZone RPGFigurine TextTool]],
  },
  Global = { does = "addDecal setDecals setLuaScript", lists = "getDecals" },
  PlayerInstance = {
    does = [[attachCameraToObject copy paste drawHandStash kick mute promote setCameraMode
      setHandStashLocation setHandTransform setUITheme showInfoDialog showConfirmDialog
      showInputDialog showMemoDialog showOptionsDialog showColorDialog]],
    lists = "getSelectedObjects",
    asks = "getHoverObject getPointerPosition getPointerRotation",
    holds = "blindfolded lift_height",
  },
  UI = { does = "setCustomAssets", lists = "getCustomAssets" },
  Wait = { asks = "collect", holds = "COLLECT_DUPLICATE COLLECT_UNKNOWN" },
  Hands = { holds = "enable disable_unused hiding" },
  Turns = {
    does = "endTurn",
    lists = "getTurnOrder",
    asks = "getNextTurnColor getPreviousTurnColor",
    holds = "type order reverse_order skip_empty_hands disable_interactations pass_turns",
  },
  Tables = { does = "setCustomURL setTable", asks = "getCustomURL getTable getTableObject" },
  Backgrounds = { does = "setBackground setCustomURL", asks = "getBackground getCustomURL" },
  Grid = {
    holds = "type show_lines color opacity thick_lines snapping offsetX offsetY sizeX sizeY",
  },
  Info = { holds = "complexity name number_of_players playing_time tags type" },
  Lighting = {
    does = "apply setAmbientEquatorColor setAmbientGroundColor setAmbientSkyColor setLightColor",
    asks = "getAmbientEquatorColor getAmbientGroundColor getAmbientSkyColor getLightColor",
    holds = [[ambient_intensity ambient_type light_intensity lut_contribution lut_index lut_url
      reflection_intensity]],
  },
  MusicPlayer = {
    does = "pause play setCurrentAudioclip setPlaylist skipBack skipForward",
    lists = "getCurrentAudioclip getPlaylist",
    holds = "loaded player_status playlistIndex playlist_index repeat_track shuffle",
  },
  Physics = { does = "setGravity", lists = "cast", asks = "getGravity", holds = "play_area" },
  Timer = { does = "create destroy" },
  WebRequest = { asks = "custom delete get head post put" },
  json = { asks = "parse serialize isnull null" },
  dynamic = { asks = "eval prepare" },
}
