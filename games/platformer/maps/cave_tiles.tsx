<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave_tiles" tilewidth="32" tileheight="32" tilecount="40" columns="8">
 <image source="cave_tiles.png" width="256" height="160"/>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="0" y="32">
    <polygon points="0,0 32,-32 32,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="11"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="11"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="11"/>
  </objectgroup>
 </tile>
 <tile id="27" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="4" y="20" width="24" height="12"/>
  </objectgroup>
 </tile>
</tileset>
