<?xml version="1.0"?>
<!DOCTYPE game SYSTEM "game.dtd">
<!-- The parts of a TripleA game that bear on battles. It has no turns, so TripleA cannot play it. -->
<game>
  <info name="Border War"/>
  <map>
    <territory name="Highmark"/>
    <territory name="Low Fields"/>
    <territory name="Marsh"/>
    <territory name="7 Sea Zone" water="true"/>
  </map>
  <playerList>
    <player name="Reds"/>
    <player name="Blues"/>
    <player name="Greens"/>
    <alliance player="Reds" alliance="North"/>
    <alliance player="Blues" alliance="South"/>
    <alliance player="Greens" alliance="South"/>
  </playerList>
  <unitList>
    <unit name="infantry"/>
    <unit name="Mech.Inf"/>
    <unit name="artillery"/>
    <unit name="marine"/>
    <unit name="bomber"/>
    <unit name="gas"/>
    <unit name="aaGun"/>
    <unit name="Foundry"/>
    <unit name="transport"/>
    <unit name="cruiser"/>
  </unitList>
  <production>
    <productionRule name="a"><cost resource="PUs" quantity="3"/><result resourceOrUnit="infantry" quantity="1"/></productionRule>
    <productionRule name="b"><cost resource="PUs" quantity="4"/><result resourceOrUnit="Mech.Inf" quantity="1"/></productionRule>
    <productionRule name="c"><cost resource="PUs" quantity="7"/><result resourceOrUnit="artillery" quantity="2"/></productionRule>
    <productionRule name="d"><cost resource="PUs" quantity="5"/><result resourceOrUnit="marine" quantity="1"/></productionRule>
    <productionRule name="e"><cost resource="PUs" quantity="12"/><result resourceOrUnit="bomber" quantity="1"/></productionRule>
    <productionRule name="f"><cost resource="PUs" quantity="2"/><result resourceOrUnit="gas" quantity="1"/></productionRule>
    <productionRule name="g"><cost resource="PUs" quantity="5"/><result resourceOrUnit="aaGun" quantity="1"/></productionRule>
    <productionRule name="h"><cost resource="PUs" quantity="7"/><result resourceOrUnit="transport" quantity="1"/></productionRule>
    <productionRule name="i"><cost resource="PUs" quantity="11"/><result resourceOrUnit="cruiser" quantity="1"/></productionRule>
    <productionFrontier name="production">
      <frontierRules name="a"/><frontierRules name="b"/><frontierRules name="c"/>
      <frontierRules name="d"/><frontierRules name="e"/><frontierRules name="f"/>
      <frontierRules name="g"/><frontierRules name="h"/><frontierRules name="i"/>
    </productionFrontier>
    <playerProduction player="Reds" frontier="production"/>
    <playerProduction player="Blues" frontier="production"/>
  </production>
  <attachmentList>
    <attachment name="unitAttachment" attachTo="infantry" javaClass="UnitAttachment">
      <option name="attack" value="1"/><option name="defense" value="2"/><option name="movement" value="1"/>
      <option name="artillerySupportable" value="true"/><option name="transportCost" value="2"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="Mech.Inf" javaClass="UnitAttachment">
      <option name="attack" value="1"/><option name="defense" value="2"/><option name="movement" value="2"/>
      <option name="artillerySupportable" value="true"/><option name="transportCost" value="3"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="artillery" javaClass="UnitAttachment">
      <option name="attack" value="2"/><option name="defense" value="2"/><option name="movement" value="1"/>
      <option name="artillery" value="true"/><option name="transportCost" value="3"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="marine" javaClass="UnitAttachment">
      <option name="attack" value="1"/><option name="defense" value="2"/><option name="movement" value="1"/>
      <option name="isMarine" value="1"/><option name="transportCost" value="2"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="bomber" javaClass="UnitAttachment">
      <option name="attack" value="4"/><option name="defense" value="1"/><option name="movement" value="6"/>
      <option name="isAir" value="true"/><option name="isStrategicBomber" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="gas" javaClass="UnitAttachment">
      <option name="attack" value="3"/><option name="movement" value="1"/><option name="isSuicide" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="aaGun" javaClass="UnitAttachment">
      <option name="isAA" value="true"/><option name="movement" value="1"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="Foundry" javaClass="UnitAttachment">
      <option name="isFactory" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="transport" javaClass="UnitAttachment">
      <option name="isSea" value="true"/><option name="transportCapacity" value="5"/><option name="movement" value="2"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="cruiser" javaClass="UnitAttachment">
      <option name="attack" value="3"/><option name="defense" value="3"/><option name="movement" value="2"/>
      <option name="isSea" value="true"/><option name="canBombard" value="true"/>
    </attachment>
  </attachmentList>
  <initialize>
    <unitInitialize>
      <unitPlacement unitType="infantry" territory="Highmark" quantity="4" owner="Reds"/>
      <unitPlacement unitType="artillery" territory="Highmark" quantity="2" owner="Reds"/>
      <unitPlacement unitType="aaGun" territory="Highmark" quantity="1" owner="Reds"/>
      <unitPlacement unitType="infantry" territory="Low Fields" quantity="3" owner="Blues"/>
      <unitPlacement unitType="Foundry" territory="Low Fields" quantity="1" owner="Blues"/>
      <unitPlacement unitType="Mech.Inf" territory="Low Fields" quantity="2" owner="Greens"/>
      <unitPlacement unitType="cruiser" territory="7 Sea Zone" quantity="1" owner="Reds"/>
      <unitPlacement unitType="transport" territory="7 Sea Zone" quantity="1" owner="Reds"/>
      <unitPlacement unitType="marine" territory="7 Sea Zone" quantity="2" owner="Reds"/>
    </unitInitialize>
  </initialize>
  <propertyList>
    <property name="Transport Casualties Restricted" value="true"/>
    <property name="Low Luck" value="false" editable="true"/>
  </propertyList>
</game>
