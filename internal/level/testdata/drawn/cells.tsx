<tileset name="cells" tilewidth="48" tileheight="32" columns="0">
 <tile id="0"><image source="square.png" width="48" height="32"/></tile>
 <tile id="1"><image source="diamond.png" width="48" height="32"/></tile>
 <tile id="2"><image source="pointy.png" width="48" height="32"/></tile>
 <tile id="3"><image source="flat.png" width="48" height="32"/></tile>
</tileset>
