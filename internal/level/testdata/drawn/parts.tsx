<tileset name="parts" tilewidth="32" tileheight="40" columns="0">
 <tileoffset x="5" y="-3"/>
 <tile id="0"><image source="parts.png" width="32" height="40"/><objectgroup><object id="1" x="2" y="2"><polygon points="0,0 20,0 0,24"/></object><object id="2" x="30" y="24" width="16" height="16" rotation="90"><ellipse/></object></objectgroup></tile>
</tileset>
